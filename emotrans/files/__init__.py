"""Jobs on files: translate, analyse and check them, one or many."""

from emotrans.files.analyzing import analyze_file
from emotrans.files.batch import Outcome, plan_outputs, run_each
from emotrans.files.checking import check_file
from emotrans.files.running import Step, Summary
from emotrans.files.translating import declared_target, translate_file
from emotrans.formats import FileOptions

__all__ = [
    "FileOptions",
    "Outcome",
    "Step",
    "Summary",
    "analyze_file",
    "check_file",
    "declared_target",
    "plan_outputs",
    "run_each",
    "translate_file",
]

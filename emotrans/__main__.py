"""`python -m emotrans`."""

from emotrans.cli import main

main()

"""The emotion layer: lexicon, candidates, selection, repair and risk."""

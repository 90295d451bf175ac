"""The parts of the rules that authors write as data: formulas, amounts and outcomes."""

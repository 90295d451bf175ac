"""Finds the random tables of a page. `found.py` runs the steps, and gives a model of each table.

`printed.py` reads the cells, `shapes.py` lists the layouts that they could have, and `trial.py`
tries each with the dice from `named_dice.py`.
"""

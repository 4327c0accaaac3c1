"""The tools that stand in for a model where it could only guess (R22)."""

#: For the present, for an exchange rate, and for a quantity in another unit.
SEARCH, RATES, CONVERSION = "web_search", "convert_currency", "convert_units"
#: For what only the user's own things hold.
OWN = "find_mine"
#: For a sum that its units fix.
CALCULATOR = "calculate"
#: What a request for a rate is mistaken for.
SUMS = (CALCULATOR, CONVERSION)
#: A chat's facts are fixed at its start, so only these tools' cards tell a model of a change.
OF_MEMORY = ("remember", "forget", "undo")

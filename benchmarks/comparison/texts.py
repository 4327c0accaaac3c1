"""Model-written requests for the rows on drafting and start-up."""

_LEASE = (
    "Rules for tenants of Alder Court\n\n"
    "Rent is due on the third day of each month, by bank transfer to the managing agent.\n\n"
    "A tenant who wishes to leave must give two months of notice in writing, return every key to "
    "the caretaker, and allow the flat to be shown on weekday afternoons until it is let again.\n\n"
    "If water leaks, close the red valve under the kitchen sink, switch off the boiler, warn the "
    "neighbours on the floor below, and call the caretaker before you call a plumber.\n\n"
    "Bicycles go in the shed behind the bins, and never on the stairs."
)

#: By kind of job: what is typed, and the text of the file that goes with it.
QUOTING = {
    "Proofreading": [
        (
            "Proofread this: Thank you for you're message about the school trip. My daughter will "
            "be their on Friday at eight, but she dont have a sleeping bag yet, so we would like "
            "to borrow one if that is still possible. She is alergic to peanuts and carries her "
            "own medicine in the front pocket of her rucksack. I can also drive three other "
            "children back on Sunday evening if there parents agree.",
            "",
        ),
        (
            "Fix the spelling: The washing machine you delivered last week stop in the middle of "
            "every cycle and shows an error on the screen. I have allready cleaned the filter and "
            "checked the hose, as the manual sugests, but nothing has changed. Please send someone "
            "to repair it before the end of the month, or take it back and refund the full price.",
            "",
        ),
    ],
    "Rewriting": [
        (
            "Make this more polite: You parked in front of my garage again on Tuesday and I could "
            "not get the car out to take my son to the dentist. Move your van before seven "
            "tomorrow morning. There are free spaces behind the bakery, two minutes from here, so "
            "use those from now on and tell your visitors to do the same.",
            "",
        ),
        (
            "Make this more formal: Hi, I can't come to the budget meeting on Thursday because my "
            "train gets in at half past ten. I've put the figures for the second quarter in the "
            "shared folder, along with a list of the invoices that are still unpaid. Let me know "
            "if you need anything else before the end of the week.",
            "",
        ),
    ],
    "An answer from a document": [
        ("What must a tenant who wishes to leave do?", _LEASE),
        ("What do the rules say to do if water leaks?", _LEASE),
    ],
}

#: The first that no template takes, and that the trained reader acts on, is timed.
FOR_THE_READER = [
    "I want an alarm ringing at 7 am",
    "whack a timer on for 5 minutes",
    "get a 5 minute timer ticking",
    "sort me out with an alarm for 7 am",
    "I could do with a 5 minute timer",
]

CHAT = [
    "Why is the sky blue in the day and red in the evening?",
    "Give me some ideas for a rainy afternoon with a child of six.",
    "What is the difference between a virus and a bacterium?",
    "Explique-moi comment faire une bonne soupe de légumes.",
]

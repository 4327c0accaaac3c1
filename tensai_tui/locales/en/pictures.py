"""English words for asking about a picture. All are for folded text."""

WORDS = {
    "picture": "pictures?|pics?|photos?|photographs?|images?|screenshots?|selfies?|drawings?",
    # A whole message that wants the text or the code as it is.
    "read_picture": r"""(?:please |can you |could you )?<read_verb>(?: <picture_part>)*(?: please)?
        what(?: does|'s| is)(?: <picture_part>)+ (?:say|says|read|contain)
        what(?:'s| is) written(?: <picture_part>)*
        what(?:'s| is)(?: the| this| in this| in the) (?:text|qr|barcode)(?: <picture_part>)*""",
    "read_verb": "read|scan|decode|transcribe|extract|copy|ocr|show|give|get",
    "picture_part": """<picture>|it|this|that|the|me|all|out|here|in|on|from|of|text|qr|bar|barcode
        code|page|scan|pdf""",
    # Only eyes can answer these.
    "looks": r"""colou?rs?|colou?red|looks? like|wearing|wears?|dressed|background|foreground
        blurry|(?:do|can) you see|how (?:do|does) \w+(?: \w+)? look|smiling|breed|species
        (?:what|which) (?:kind of |sort of |type of )?(?:animal|bird|plant|flower|tree|insect|shape)
        describe(?: it| this| that)?$|describe (?:\w+ ){0,3}(?:<picture>|scene|person)
        who(?:'s| is| are) (?:this|that|it|they|these people)$
        (?:who|what)(?:'s| is| are)(?: there| shown| happening)? (?:in|on) \w+ <picture>$
        what(?:'s| is) (?:this|that|it)(?: a| an)? <picture>(?: of)?$
        what does \w+ <picture> show$|where was \w+(?: <picture>)? taken
        how many (?:people|persons|faces|animals) (?:\w+ ){0,4}<picture>
        (?:is|are) there (?:\w+ ){1,3}in \w+ <picture>""",
}

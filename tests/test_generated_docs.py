from scripts.generate_docs import pages


def test_the_generated_pages_are_fresh():
    for file, text in pages().items():
        assert file.read_text(encoding="utf-8") == text, "Run: python -m scripts.generate_docs"

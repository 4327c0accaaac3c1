"""The programs for PDFs and pictures, against the fakes of fakes.sh."""


def test_debian_gets_the_data_of_each_locale(desktop):
    (folder := desktop.root / "tensai_tui/locales/de").mkdir(parents=True)
    (folder / "lexicon.py").write_text('    ocr_data="deu",\n')
    desktop.set(packages="zbar-tools")
    desktop.install()
    (call,) = desktop.calls("apt-get install")
    assert call.endswith(" poppler-utils tesseract-ocr libheif-examples tesseract-ocr-deu")


def test_the_quick_install_leaves_out_the_large_ones(termux):
    termux.install("--no-engine")
    assert termux.calls("pkg")[-1].endswith(" poppler python-pillow")

# shellcheck shell=bash
# The programs that read PDFs and pictures. tensai works without them, so no failure here is fatal.

TESSDATA_URL=https://github.com/tesseract-ocr/tessdata_fast/raw/4.1.0

# The name of each language's data for tesseract, as its locale gives it.
ocr_languages() {
    sed -n 's/^ *ocr_data="\([a-z_]*\)",$/\1/p' "$ROOT"/tensai_tui/locales/*/lexicon.py 2>/dev/null || true
}

debian_readers() {
    echo poppler-utils
    [[ ! $NO_ENGINE ]] || return 0
    printf '%s\n' tesseract-ocr zbar-tools libheif-examples
    ocr_languages | sed 's/_/-/g; s/^/tesseract-ocr-/'
}

# Termux packages English only.
fetch_ocr_languages() {
    local folder=${PREFIX:-}/share/tessdata name file
    [[ -d $folder ]] || return 0
    for name in $(ocr_languages); do
        file=$folder/$name.traineddata
        [[ ! -s $file ]] || continue
        { curl -fsSL --max-time 300 -o "$file.part" "$TESSDATA_URL/$name.traineddata" &&
            mv "$file.part" "$file"; } ||
            say "Note: $name.traineddata did not download. tensai doctor says how to add it."
        rm -f "$file.part"
    done
}

install_termux_readers() {
    local missing packages=(poppler python-pillow)
    # The quick install leaves out the large ones, and tensai offers them at the first picture.
    if will_compile; then packages+=(tesseract zbar libheif-progs); fi
    mapfile -t missing < <(missing_packages "${packages[@]}")
    if ((${#missing[@]})); then
        say "Installing the readers of PDFs and pictures: ${missing[*]}"
        add_packages "${missing[@]}" ||
            say "Note: they did not install. To try again: pkg install ${missing[*]}"
    fi
    fetch_ocr_languages
}

install_debian_readers() {
    local packages missing as_root=()
    has apt-get && has dpkg-query || return 0
    mapfile -t packages < <(debian_readers)
    mapfile -t missing < <(missing_packages "${packages[@]}")
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    [[ -t 2 ]] || ((EUID == 0)) || as_root+=(-n) # Nobody could type a password.
    say "Installing the readers of PDFs and pictures: ${missing[*]}"
    { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" apt-get install -qq -y --no-install-recommends "${missing[@]}"; } ||
        say "Note: they did not install. To try again: sudo apt install ${missing[*]}"
}

install_readers() {
    if on_termux; then install_termux_readers; else install_debian_readers; fi
}

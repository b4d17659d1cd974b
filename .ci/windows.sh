#!/bin/sh
# Compiles for Windows on Linux. Run it from the project's root.
#   check   runs clippy on the Windows code, with warnings denied
#   zip     builds target/escena-windows.zip
set -eu
. ./.ci/install.sh
. ./.ci/target.sh

TRIPLE=x86_64-pc-windows-gnu
MINGW=x86_64-w64-mingw32
# The libraries that every Windows 10 has, of those that the program may import.
SYSTEM_DLLS='advapi32|api-ms-win-[a-z0-9-]*|bcrypt|bcryptprimitives|combase|comctl32|dwmapi|gdi32|imm32|kernel32'
SYSTEM_DLLS="$SYSTEM_DLLS|mmdevapi|msvcrt|ntdll|ole32|oleaut32|opengl32|propsys|rpcrt4|shell32|user32|userenv"
SYSTEM_DLLS="$SYSTEM_DLLS|iphlpapi|uxtheme|ws2_32"

need_compilers() {
    command -v $MINGW-gcc >/dev/null || need_packages gcc-mingw-w64-x86-64-win32
    need_target $TRIPLE
}

check() {
    need_compilers
    clippy_for_target --target $TRIPLE
}

# Each `add_` function adds its part to the folder $1.
add_program() {
    cargo build --release --locked --target $TRIPLE $BUILD_STD
    $MINGW-strip -o "$1/escena.exe" "$TARGET/$TRIPLE/release/escena.exe"
    imports=$($MINGW-objdump -p "$1/escena.exe" | sed -n 's/.*DLL Name: //p')
    [ -n "$imports" ] || fail "cannot list the imports of escena.exe"
    if foreign=$(echo "$imports" | grep -Eivx "($SYSTEM_DLLS)\.dll"); then
        fail "escena.exe needs libraries that are not listed in SYSTEM_DLLS:" $foreign
    fi
    $MINGW-objdump -h "$1/escena.exe" | grep -q '\.rsrc' || fail "escena.exe has no icon, version or manifest"
    $MINGW-objdump -p "$1/escena.exe" | grep -q 'SizeOfStackReserve.*1000000$' || fail "escena.exe lacks its larger stack"
}

add_player() {
    sh web/build.sh
    sh web/studio/build.sh
    (cd "$TARGET/release" && cp escena.js escena-small.js descartes-min.js studio.html "$1")
}

add_scenes() {
    cp -R scenes "$1"
    find "$1/scenes" -name saves -prune -exec rm -rf {} +
    # Without a byte-order mark, Excel and an old Notepad garble the accents.
    find "$1/scenes" \( -name '*.scene' -o -name '*.csv' \) -exec sed -i '1s/^/\xef\xbb\xbf/' {} +
}

# The project's own, then those of the crates and fonts inside the program and the browser player.
# A text that recurs is given once.
add_licences() {
    mkdir "$1/licences"
    for licence in LICENSE-*; do cp "$licence" "$1/licences/$licence.txt"; done
    cp src/lang/fonts/OFL.txt "$1/licences/MATHS-FONTS.txt"
    crates=$(cargo tree --locked --workspace --target $TRIPLE --target wasm32-unknown-unknown --edges normal,no-proc-macro \
        --prefix none --format '{p} {l}')
    echo "$crates" | sed '/^escena[ -]/d; /^$/d; s/ (\*)$//' | sort -u | perl -MFile::Find -ane '
        my ($name, $version, @terms) = @F;
        $version =~ s/^v//;
        print "=" x 80, "\n$name $version (@terms)\nSource: https://crates.io/crates/$name/$version\n\n";
        my ($home, @files) = $ENV{CARGO_HOME} // "$ENV{HOME}/.cargo";
        find sub { push @files, $File::Find::name if -f && /^(licen[cs]e|copying|notice)/i }, $_
            for glob qq("$home/registry/src/*/$name-$version");
        for my $file (sort @files) {
            my $text = do { local $/; open my $in, "<", $file or die "$file: $!"; <$in> };
            my ($key, $title) = ($text =~ s/\s//gr, $file =~ s|.*/||r);
            print $seen{$key} ? "$title: the same as $seen{$key}.\n\n" : "$title:\n\n$text\n";
            $seen{$key} //= "$title of $name";
        }' >"$1/licences/THIRD-PARTY.txt"
}

# Prints the Markdown file $1 as a page. Headings get the anchors that GitHub gives them, links to other pages lead to
# their HTML, and a link to something that the zip lacks, such as source code, becomes plain text.
page() {
    case $1 in */es/* | *.es.md) language=es ;; *) language=en ;; esac
    body=$(cmark-gfm --unsafe -e table -e strikethrough -e autolink "$1")
    cat <<END
<!DOCTYPE html>
<html lang="$language">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>$(printf '%s\n' "$body" | sed -n '/^<h1>/{s/<[^>]*>//g;p;q;}')</title>
<style>
body { max-width: 48em; margin: 2em auto; padding: 0 1em; font: 17px/1.55 "Segoe UI", sans-serif; color: #1c2733 }
h1, h2, h3 { line-height: 1.25; margin-top: 1.5em }
a { color: #0b62b8 }
img { max-width: 100% }
code, pre { font-family: Consolas, monospace; background: #f0f3f6; border-radius: 4px }
code { font-size: 0.9em; padding: 0.1em 0.3em }
pre { padding: 0.8em 1em; overflow-x: auto; line-height: 1.35 }
pre code { padding: 0 }
table { border-collapse: collapse }
th, td { border: 1px solid #ccd4dc; padding: 0.3em 0.7em; text-align: left; vertical-align: top }
blockquote { margin-left: 0; padding-left: 1em; border-left: 4px solid #ccd4dc }
</style>
END
    printf '%s\n' "$body" | PAGE=$1 perl -CS -0777 -pe '
        sub anchor {
            my $id = lc(shift) =~ s/<[^>]*>|&\w+;//gr =~ s/[^\w -]//gr =~ tr/ /-/r;
            $seen{$id}++ ? "$id-" . ($seen{$id} - 1) : $id
        }
        sub exists_here { -e ($ENV{PAGE} =~ s|[^/]*$||r) . (shift =~ s/%(..)/chr hex $1/ger) }
        sub link_to {
            my ($path, $rest, $text) = @_;
            $path =~ s|^((\.\./)*)(LICENSE-\w+)$|$1licences/$3.txt|;
            return qq(<a href=") . $path =~ s/\.md$/.html/r . "$rest$text</a>" if exists_here $path;
            warn "$ENV{PAGE}: $path is not in the zip, so its link is dropped\n";
            $text
        }
        s|<h(\d)>(.*?)</h\1>|qq(<h$1 id=") . anchor("$2") . qq(">$2</h$1>)|ge;
        s|<a href="(?![a-z]+:)([^"#]+)([^>]*>)(.*?)</a>|link_to("$1", "$2", "$3")|gse;
        exists_here("$_") or die "$ENV{PAGE}: the picture $_ is missing\n" for /<img [^>]*?src="(?![a-z]+:)([^"]+)/g'
}

# Prints a page that leads straight to the page $1.
shortcut() {
    [ -f "$1" ] || fail "$1 is missing"
    echo "<!DOCTYPE html><meta http-equiv=\"refresh\" content=\"0; url=$1\"><title>escena</title><a href=\"$1\">$1</a>"
}

add_docs() (
    sh docs/editors/vscode/build.sh
    tar -c --exclude=vscode docs | tar -x -C "$1"
    cp "$TARGET/escena.vsix" "$1/docs/editors"
    find . -maxdepth 1 -name 'README*.md' -exec cp {} "$1" \;
    cd "$1"
    find . -name '*.md' ! -path './scenes/*' | while read -r file; do page "$file" >"${file%.md}.html"; done
    find . -name '*.md' ! -path './scenes/*' -delete
    shortcut docs/first-scene.html >Start-here.html
    shortcut docs/es/primera-escena.html >Empieza-aqui.html
)

# The files lie at the top of the zip, because Windows makes a folder for them when it extracts it.
make_zip() {
    need_compilers
    need_packages cmark-gfm perl zip
    folder=$TARGET/escena-windows
    rm -rf "$folder" "$folder.zip"
    mkdir -p "$folder"
    for part in program player scenes licences docs; do "add_$part" "$folder"; done
    (cd "$folder" && zip -q -r -9 -X "$folder.zip" .)
    echo "$folder.zip"
}

case ${1:-} in
check) check ;;
zip) make_zip ;;
*) fail "usage: sh .ci/windows.sh check|zip" ;;
esac

#!/bin/sh
# Adds the bundle in this folder to your applications menu. Run it again if you move the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps" "$data/icons/hicolor/256x256/apps"
cp "$here/meleelab.svg" "$data/icons/hicolor/scalable/apps/"
cp "$here/meleelab.png" "$data/icons/hicolor/256x256/apps/"
# A desktop entry escapes once for the quotes and once more for the file.
program=$(printf '%s\n' "$here/meleelab" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
    grep -v '^Exec=' "$here/meleelab.desktop"
    printf 'Exec="%s" %%f\n' "$program"
} >"$data/applications/meleelab.desktop"
echo "Added Melee Lab to the menu: $data/applications/meleelab.desktop"

# The PyInstaller recipe. packaging/bundle.py runs it in an environment where Melee Lab is installed.
# ruff: noqa: F821
import importlib.metadata
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.insert(0, SPECPATH)
import bundle_assets
import bundle_contents

here, assets = Path(SPECPATH), Path(workpath) / "assets"
bundle_assets.draw_icons(assets)

analysis = Analysis(
    [str(here / "bundle_entry.py")],
    hiddenimports=bundle_contents.hidden_imports(),
    datas=[
        *(entry for package in bundle_contents.PACKAGES for entry in collect_data_files(package)),
        *copy_metadata("meleelab"),
    ],
    excludes=bundle_contents.UNUSED_MODULES,
)
binaries, datas = bundle_contents.without_unused(analysis.binaries, analysis.datas)
licences = assets / "licences"
bundle_assets.gather_licences(licences, [Path(source) for _, source, _ in binaries])

archive = PYZ(analysis.pure)
icon = {"win32": str(assets / "meleelab.ico"), "darwin": str(assets / "meleelab.icns")}.get(sys.platform)
programs = [EXE(archive, analysis.scripts, exclude_binaries=True, name="meleelab", icon=icon)]
if icon:  # on Windows and macOS, a program for the terminal would open one when double-clicked
    programs.insert(
        0, EXE(archive, analysis.scripts, exclude_binaries=True, name="Melee Lab", icon=icon, console=False)
    )
collected = COLLECT(*programs, binaries, datas, name="meleelab")

folder = Path(DISTPATH) / "meleelab"
shutil.copytree(licences, folder / "licences")
if sys.platform == "darwin":
    document_types = [
        {
            "CFBundleTypeName": name,
            "CFBundleTypeExtensions": endings,
            "CFBundleTypeRole": role,
            "LSHandlerRank": "Alternate",  # Listed under Open With, without taking these endings from other programs.
        }
        for name, endings, role in (
            ("Scene", ["toml"], "Editor"),
            ("Saved fight", ["json"], "Editor"),
            ("Map", ["dd2vtt", "uvtt", "df2vtt"], "Viewer"),
            ("Roster", ["csv", "tsv", "xlsx"], "Viewer"),
            ("Map picture", ["png", "jpg", "jpeg", "webp"], "Viewer"),
        )
    ]
    BUNDLE(
        collected,
        Tree(str(licences), prefix="licences"),
        name="Melee Lab.app",
        icon=icon,
        version=importlib.metadata.version("meleelab"),
        info_plist={
            "CFBundleExecutable": "Melee Lab",
            "LSBackgroundOnly": False,
            "CFBundleDocumentTypes": document_types,
        },
    )
elif sys.platform != "win32":
    for path in (assets / "meleelab.png", assets / "meleelab.svg", here / "meleelab.desktop", here / "add-to-menu.sh"):
        shutil.copy(path, folder)

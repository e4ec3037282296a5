"""A monster sheet as players of d20 games keep one, and workbooks to put it in."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

HEADER = [
    *("Name", "Size", "Type", "Tags", "Alignment", "AC", "Armor", "Initiative", "HP", "Hit Dice", "Speed"),
    *("STR", "DEX", "CON", "INT", "WIS", "CHA"),
    *("STR Save", "DEX Save", "CON Save", "INT Save", "WIS Save", "CHA Save"),
    *("Skills", "Resistances", "Vulnerabilities", "Immunities", "Senses", "Languages", "CR", "XP"),
    *("Traits", "Attacks", "Reach", "Class", "Picture", "Source", "Page"),
]
KINDS = (
    ("Rat", "Tiny", 1, 2, 1),
    ("Goblin", "Small", 1, 8, 7),
    ("Bandit", "Medium or Small", 1, 11, 11),
    ("Orc", "Medium", 1, 16, 15),
    ("Ogre", "Large", 2, 19, 59),
    ("Giant", "Huge", 3, 23, 138),
    ("Wyrm", "Gargantuan", 4, 30, 546),
)
"""A name, a size as a word and in cells, STR and HP."""
ODD_ROW = 101


def bestiary():
    """The header and 321 rows. The one numbered ODD_ROW has no fixed HP."""
    rows = [HEADER]
    for n in range(321):
        name, size, _, strength, hp = KINDS[n % len(KINDS)]
        scores = [f"{each} ({(each - 10) // 2:+})" for each in (strength, 8 + n % 9, 10 + n % 11, 3 + n % 15, 12, 9)]
        rows.append(
            [
                *(f"{name}, clan {n}", size, "Beast" if n % 3 else "Monster", "NA", "chaotic evil"),
                *(f"{12 + n % 8} (natural armor)", "natural armor" if n % 4 else "chain mail, shield", "+2 (12)"),
                "half its summoner's" if len(rows) + 1 == ODD_ROW else f"{hp} ({hp // 5 + 1}d8 + {n % 4})",
                *("4d8", "30 ft., fly 60 ft." if n % 5 else "40 ft.", *scores, "+4", "NA", "—", "NA", "+1", ""),
                ("Perception +4, Stealth +6", "NA", "Athletics +5", "Perception +1")[n % 4],
                *("cold, fire" if n % 6 == 0 else "NA", "NA", "poison", "darkvision 60 ft., passive Perception 10"),
                *("Common, Giant", ("1/4", "2", "17")[n % 3], "1,100", 'Keen Smell.\nIt has "advantage".'),
                *("Bite +4 (1d6+2)", "5", "Fighter", "art/monster.png", "Homebrew", str(n + 10)),
            ]
        )
    return rows


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def as_xlsx(sheets, hidden=()):
    """`sheets` has the rows of each by its name. A tuple is a date, by its serial number."""
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    package = 'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"'

    def cell(x, y, value):
        at = f"{chr(64 + x // 26) if x > 25 else ''}{chr(65 + x % 26)}{y}"
        if isinstance(value, str):
            return f'<c r="{at}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else ""
        if isinstance(value, tuple):
            return f'<c r="{at}" s="1"><v>{value[0]}</v></c>'
        return f'<c r="{at}" t="{"b" if isinstance(value, bool) else "n"}"><v>{value + 0}</v></c>'

    file, listed, related = io.BytesIO(), "", ""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as book:
        for n, (name, rows) in enumerate(sheets.items(), 1):
            body = "".join(
                f'<row r="{y}">{"".join(cell(x, y, each) for x, each in enumerate(row))}</row>'
                for y, row in enumerate(rows, 1)
                if row
            )
            book.writestr(f"xl/worksheets/sheet{n}.xml", f"<worksheet {main}><sheetData>{body}</sheetData></worksheet>")
            state = "hidden" if name in hidden else "visible"
            listed += f'<sheet name="{name}" sheetId="{n}" state="{state}" r:id="r{n}"/>'
            related += f'<Relationship Id="r{n}" Type="{links}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        root = f'<Relationship Id="r" Type="{links}/officeDocument" Target="xl/workbook.xml"/>'
        styles = '<cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs>'
        book.writestr("_rels/.rels", f"<Relationships {package}>{root}</Relationships>")
        book.writestr("xl/workbook.xml", f'<workbook {main} xmlns:r="{links}"><sheets>{listed}</sheets></workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships {package}>{related}</Relationships>")
        book.writestr("xl/styles.xml", f"<styleSheet {main}>{styles}</styleSheet>")
    return file.getvalue()

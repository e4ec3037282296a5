"""Game records that pin the rules: one folder for each system, and one file for each topic of its manual.

A file holds one or more scenes. Each has a `=== title` line, its TOML, a `--- seed N` line and a script. In a script,
lines that begin with `>` are the inputs and lines that begin with `#` are remarks. All else is output: the log, `?` a
question with its options, `=` what changed about a fighter, and whatever follows `--` on an input's line. In odds,
"damage 2–12 of 9" is the range of damage to the one attacked, of which 9 put it down; "back" is for the attacker.

    > Ann: Attack with mace | at Bob       a menu entry; also `| cell 3,2`, `| amount 2`, `| also Cy`, `| text ...`
    > Ann: move to 3,2                     after the fight, an entry has no name before it: `> after: LABEL`
    > roll 12 4                            the dice that are asked for
    > choose Parry                         an answer
    > GM: Bob | hp 3                       also `| cell 3,2`, `| is prone` and `| is not prone`
    > menu | at Bob                        these four change nothing
    > preview Attack with mace | at Bob
    > overlay reach | for Ann | at Bob
    > sheet Ann

No bot takes part. The seed decides only what nobody rolls, such as lots for the order of turns.

After changing a rule on purpose, run `python -m tests.playthroughs` and read the diff. It rewrites the outputs from
the inputs. Where an input no longer fits, it writes a `!!` line that says what is wanted, and keeps the rest of the
inputs for you to mend. To write a new scene, add inputs and run the same command.
"""

from pathlib import Path

FILES = sorted(Path(__file__).parent.glob("*/*.txt"))

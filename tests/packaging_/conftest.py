import sys
from pathlib import Path

# packaging/ holds scripts that import each other by bare name. It is not a package, as that would hide PyPI's.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))

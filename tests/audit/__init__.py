"""The bots' audit: do verdicts describe the builds? docs/bots.md gives its method and its figures.

python -m tests.audit [--matchups N] [--seed S] [--system KEY] [--part gains|plans|expert]
"""

"""What the studies that search are made of. docs/analysis-methods.md gives the methods.

| file | job |
|---|---|
| `study` | running a search before its finalists are counted |
| `racing` | finding the best of many candidates in few fights |
| `defaults` | what each system says about points, gear and making a foe harder |
| `spending` | the builds that some points can buy |
| `climbing` | the search among those builds |
| `ladders` | the ways to make a fight harder or easier, step by step |
| `tuning` | the search along those ladders |

`racing`, `climbing` and `tuning` know nothing of fights: each is given a function that measures candidates.
"""

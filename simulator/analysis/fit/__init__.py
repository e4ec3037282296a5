"""Fitting the bots to a scene: finding, by playing, the plan lines that one turn's thinking cannot.

A `Fit` is, for each fighter, further plan lines in slots that its own plan does not mention. An `Arm` carries one in
`fitted`, and workers swap it into the scene that they have built, so trying a fit costs no new scene.

| file | job |
|---|---|
| `dials` | the changes that can be tried, and carrying a fit over to a variant |
| `budget` | how many fights a fit may play |
| `search` | screening, surveying and confirming changes |
| `fitting` | the fits of a study's batches, with the cache |
| `words` | how each fighter played |
| `gains` | noticing that a better sheet did worse |

The functions that play are generators (`Steps`): they yield a `Batch` of `tries`, are sent its outcomes, and return
their finding. `Study` runs them on its pool, with progress and cancelling, before it counts any fight.

**Many candidates, one fit.** `Study.fit_batches` calls `Fitter.batches`, which fits each batch's first arm and
refits the others from it. A search overrides it, and chooses what each candidate is worth:

    base = yield from fitter.fresh(document)                      # a whole fit
    fit = yield from fitter.following(candidate, base, fights=0)  # base's fit; only new weapons are tried
    fit = yield from fitter.following(finalist, base)             # a refit that starts from base's
    arm = Arm(candidate, side, fitted=fit.lines)

`dials.carried(base.scene, base.lines, scene)` carries a fit over without a single fight.
"""

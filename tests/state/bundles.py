from rootward.pipeline.investigate import diagnose_bundle
from rootward.pipeline.site import Site


def diagnosis_of(bundle):
    return diagnose_bundle(Site.empty(), bundle)

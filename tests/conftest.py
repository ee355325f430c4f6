from hypothesis import HealthCheck, Phase, settings

# Most cases are made from one seed, which shrinking would spend minutes on and leave no simpler.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

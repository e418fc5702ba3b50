from hypothesis import HealthCheck, settings

# No deadlines, since speed is measured in benchmarks; and the same examples on every run.
settings.register_profile(
    "project", deadline=None, derandomize=True, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("project")

"""Any rule set as an environment for reinforcement learning. It needs the extra ``rl``."""

from ._make import aec_env, gym_env, parallel_env, policy_bot

__all__ = ["aec_env", "gym_env", "parallel_env", "policy_bot"]

"""The model as the policy of the storm engine."""

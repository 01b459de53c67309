"""The published baselines that use no neural network."""

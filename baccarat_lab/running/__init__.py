"""Carries out a plan: batches of sessions, on this machine or a cluster."""

"""Stops a running core, and takes it back in time. Only this folder imports greenlet."""

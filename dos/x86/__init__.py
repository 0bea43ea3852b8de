"""Runs x86 programs, and answers their interrupts. Only this folder imports unicorn."""

"""What a core must provide, and the choice between the native and the original one."""

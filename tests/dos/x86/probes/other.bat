child other %1

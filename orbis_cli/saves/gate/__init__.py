"""The gate, through which every copy from elsewhere enters."""

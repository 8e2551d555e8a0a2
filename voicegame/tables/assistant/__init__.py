"""A voice speaker of Home Assistant as the table, over the Wyoming protocol."""

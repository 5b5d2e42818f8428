"""The public dataclasses that operations return. They hold data and open nothing."""

"""Turn a file of any format into grids, through a library. That is the first step of reading it."""

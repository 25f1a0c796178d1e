"""Binary search in a sorted list."""
# The functions are defined in Go.
bisect, insort = bisect_right, insort_right

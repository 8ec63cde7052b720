"""Event classes (O'Connor, Stewart and Smith 2013): topics over the paths between two actors."""

# Scene files.

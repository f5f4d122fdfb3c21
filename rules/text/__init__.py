"""Events and stakes, put into words. The words themselves are in each module's `phrases`."""

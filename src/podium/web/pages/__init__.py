"""The pages. The `router` of each module here is found and included by itself."""

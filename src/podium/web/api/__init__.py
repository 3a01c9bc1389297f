"""The JSON API. The `router` of each module here is served under /api, which its paths leave out."""

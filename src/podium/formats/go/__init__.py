"""The files of Go tournaments: EGD tables, OpenGotha's XML, the EGD's player list and entry sheets."""

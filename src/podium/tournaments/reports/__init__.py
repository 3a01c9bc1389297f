"""What people read: standings, the lists for the wall, and the reasons for a pairing."""

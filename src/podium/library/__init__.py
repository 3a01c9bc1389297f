"""The functions that `import podium` offers: they join reading, rating, paying and charting."""

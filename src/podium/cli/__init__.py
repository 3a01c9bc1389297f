"""The command line: parse, call, render. Commands import the engine when they run, so help is instant."""

package magics

// A Host is the shell in which a magic runs.
type Host interface {
	// Display shows one output, after whatever has been printed so far.
	Display(Bundle)
	// Exec runs the body of the current cell magic in __main__, as a cell of
	// its own would run, with the line numbers that it has in the cell.
	Exec(body string) error
}

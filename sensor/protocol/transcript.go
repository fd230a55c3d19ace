package protocol

// Transcribed is all that a page renders at one moment. None of it is masked.
type Transcribed struct {
	// Text is in the format that sensor/outline reads.
	Text string
	// Document is the Document's ID, and Href its address without the Origin.
	Document, Origin, Href string
	// Declared has the elements that the map's actions use, by their refs.
	Declared map[int]Declared
}

// Declared is an action of the map, and in a list the key of a row.
type Declared struct {
	ActionID string
	Instance *string
}

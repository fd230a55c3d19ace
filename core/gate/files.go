package gate

import (
	"footfall/core/graph"
	"footfall/core/input/upload"
	"footfall/core/value"
)

// unusableFiles returns the refusal for files that are malformed or too large, or nil.
func unusableFiles(control *graph.Control, payload value.Value) *Refusal {
	room := upload.MostBytes
	for _, key := range control.FileKeys(payload) {
		var err error
		_, room, err = upload.Read(graph.FilesAt(payload, key), room)
		if err != nil {
			refusal := &Refusal{Reason: PayloadUnusable, Issues: new("Nothing was uploaded: " + err.Error() + ". This takes: " + upload.Expects)}
			if key != "" {
				refusal.Fields = []string{key}
			}
			return refusal
		}
	}
	return nil
}

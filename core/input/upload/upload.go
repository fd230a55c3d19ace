// Package upload reads the files in an action's input, and describes them without their content.
package upload

import (
	"encoding/base64"
	"errors"
	"slices"
	"strings"

	"footfall/core/base/sha256"
	"footfall/core/base/text"
	"footfall/core/value"
)

// MostBytes bounds the files of one fire, in all.
const MostBytes = 10 << 20

const (
	mostFiles   = 100
	longestName = 255
)

// Expects tells an agent what to give.
const Expects = "A file, {name, type?, text | base64}, or a list of them. Through a relay with --files, also {path}."

// errTooLarge is for files past MostBytes.
var errTooLarge = errors.New("the files are over the limit of 10 MB in all")

// File is one file to hand to a page.
type File struct {
	Name, Type string
	Data       []byte
}

// Encode writes the file for the page.
func (f File) Encode(w value.Writer) {
	w.Object()
	w.Key("name").String(f.Name)
	w.Key("type").String(f.Type)
	w.Key("base64").String(base64.StdEncoding.EncodeToString(f.Data))
	w.End()
}

// List returns the items of a list, or a value as the only one.
func List(v value.Value) []value.Value {
	if v.IsArray() {
		return v.Entries().Items()
	}
	return []value.Value{v}
}

func hasContent(v value.Value) bool {
	return v.IsObject() && (!v.Get("text").IsNullish() || !v.Get("base64").IsNullish())
}

// IsPath reports whether a file is given by its place on a disk, which only a relay can read.
func IsPath(v value.Value) bool { return v.IsObject() && v.Get("path").IsString() && !hasContent(v) }

// IsGiven reports whether a value is meant as a file or a list of them, well formed or not.
func IsGiven(v value.Value) bool {
	return slices.ContainsFunc(List(v), func(item value.Value) bool { return hasContent(item) || IsPath(item) })
}

// Read returns a file, or those of a list. room is how many bytes they may have, and left is what remains of it.
func Read(v value.Value, room int) (files []File, left int, err error) {
	if count := len(List(v)); count == 0 || count > mostFiles {
		return nil, 0, errors.New("a list must have 1 to 100 files")
	}
	for _, item := range List(v) {
		file, err := readFile(item, room)
		if err != nil {
			return nil, 0, err
		}
		files, room = append(files, file), room-len(file.Data)
	}
	return files, room, nil
}

func readFile(v value.Value, room int) (File, error) {
	if !hasContent(v) {
		return File{}, errors.New(`a file needs its content, as "text" or "base64"`)
	}
	name, kind := v.Get("name").Str(), v.Get("type")
	switch {
	case !v.Get("name").IsString() || text.IsBlank(name) || text.Len(name) > longestName || strings.ContainsAny(name, "/\\\x00\r\n"):
		return File{}, errors.New(`a file needs a "name" of up to 255 characters, with no folder in it`)
	case !kind.IsNullish() && (!kind.IsString() || len(kind.Str()) > longestName):
		return File{}, errors.New(`a file's "type" must be a media type, such as "image/png"`)
	}
	data, err := contentOf(v, room)
	if kind.Str() == "" {
		return File{name, typeOf(name), data}, err
	}
	return File{name, kind.Str(), data}, err
}

func contentOf(v value.Value, room int) (data []byte, err error) {
	plain, coded := v.Get("text"), v.Get("base64")
	switch {
	case len(plain.Str()) > room || len(coded.Str()) > 2*room+4:
		return nil, errTooLarge
	case plain.IsString() && coded.IsNullish():
		return []byte(plain.Str()), nil
	case !coded.IsString() || !plain.IsNullish():
		return nil, errors.New(`a file needs one string, either "text" or "base64"`)
	}
	data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(coded.Str(), "=\r\n"))
	if err != nil {
		return nil, errors.New(`a file's "base64" is not Base64. Give the bytes alone, with no "data:" before them`)
	}
	if len(data) > room {
		return nil, errTooLarge
	}
	return data, nil
}

// Describe puts each file's size and digest in the place of its content. Content that cannot be read is only left out.
func Describe(v value.Value) value.Value {
	if !v.IsArray() {
		return describeFile(v)
	}
	items := slices.Clone(List(v))
	for i := range items {
		items[i] = describeFile(items[i])
	}
	return value.Array(items...)
}

func describeFile(v value.Value) value.Value {
	if !hasContent(v) {
		return v
	}
	rest := v.Entries().Select(func(key string, _ value.Value) bool {
		return !slices.Contains([]string{"text", "base64", "size", "digest"}, key)
	})
	data, err := contentOf(v, MostBytes)
	if err != nil {
		return rest
	}
	return value.Object(append(rest.Fields(), value.F("size", value.Int(len(data))), value.F("digest", value.String("sha256:"+sha256.Hex(data))))...)
}

// types gives the media type after each extension, since a browser fills that in for a person's file.
const types = ` txt text/plain csv text/csv md text/markdown html text/html xml text/xml ics text/calendar json application/json` +
	` pdf application/pdf zip application/zip png image/png jpg image/jpeg jpeg image/jpeg gif image/gif webp image/webp` +
	` svg image/svg+xml mp3 audio/mpeg wav audio/wav mp4 video/mp4 webm video/webm` +
	` docx application/vnd.openxmlformats-officedocument.wordprocessingml.document` +
	` xlsx application/vnd.openxmlformats-officedocument.spreadsheetml.sheet `

func typeOf(name string) string {
	dot := strings.LastIndexByte(name, '.')
	_, after, _ := strings.Cut(types, " "+strings.ToLower(name[dot+1:])+" ")
	kind, _, _ := strings.Cut(after, " ")
	if dot < 0 || !strings.Contains(kind, "/") {
		return ""
	}
	return kind
}

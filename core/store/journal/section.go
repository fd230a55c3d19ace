package journal

import (
	"errors"
	"strconv"

	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/store/codec"
	"footfall/core/value/jsontext"
)

// separator joins the parts of a key in the store.
const separator = "#"

// section is some books in a store: a head under one key, and the pages that it lists under others.
type section struct {
	journal  *Journal
	key      string
	books    []*Book
	counters func(*codec.Row)

	// head is the text that this session last saw there, or "". serial makes each one differ.
	head   string
	serial int
	// generation is part of each page's key, and moves on when the earlier pages are set aside.
	generation int
	// size is that of all the pages.
	size    int
	changed bool
	// unreadable keeps what could not be read from being written over.
	unreadable bool
}

// blocked is a store's refusal to be read.
type blocked struct{ error }

func isBlocked(err error) bool {
	_, is := errors.AsType[blocked](err)
	return is
}

func (s *section) store() Store { return s.journal.env.Store }

func (s *section) pageKey(book *Book, page int) string {
	return s.key + separator + strconv.Itoa(s.generation) + "." + book.Name + "." + strconv.Itoa(page)
}

func (s *section) asideKey(generation int) string {
	return s.key + separator + strconv.Itoa(generation) + ".set-aside"
}

// forgetPages starts on a store that holds none of the books.
func (s *section) forgetPages() {
	s.size, s.unreadable = 0, false
	for _, book := range s.books {
		book.section, book.sizes, book.pages, book.floor = s, map[int]int{}, nil, 0
		book.dirty = ordered.Map[int, struct{}]{}
	}
}

func (s *section) touchAll() {
	for _, book := range s.books {
		for _, key := range book.Keys() {
			book.touch(key)
		}
	}
	s.journal.markChanged(s)
}

// overtaken reports whether someone else has written a head. If the store was only emptied, all is written again.
func (s *section) overtaken() bool {
	head, found, err := s.store().Get(s.key)
	if err == nil && !found && (s.head != "" || s.unreadable) {
		s.head = ""
		s.forgetPages()
		s.touchAll()
	}
	return err == nil && found && head != s.head
}

func (s *section) load() (found bool, err error) {
	s.forgetPages()
	s.changed, s.serial, s.generation = false, 0, 0
	s.head, found, err = s.store().Get(s.key)
	if err != nil {
		return false, blocked{err}
	} else if !found {
		return false, nil
	}
	doc, err := readDocument(s.head, s.counters)
	if err == nil {
		err = doc.read("store", func(in *jsontext.Scanner) { codec.Reader(in).Group(s.columns) })
	}
	for _, book := range s.books {
		if err == nil {
			err = s.loadBook(doc, book)
		}
	}
	return true, err
}

func (s *section) columns(c *codec.Row) {
	c.Int(&s.serial)
	c.Int(&s.generation)
}

func (s *section) loadBook(doc document, book *Book) error {
	var listed runs
	if err := doc.readBook(book, func(in *jsontext.Scanner) {
		in.Items(func() { listed = append(listed, int(in.Number())) })
		if !listed.sound() {
			in.Fail("the list of pages makes no sense")
		}
	}); err != nil {
		return err
	}
	from := 0
	for _, page := range listed.all() {
		rows, found, err := s.store().Get(s.pageKey(book, page))
		switch {
		case err != nil:
			return blocked{err}
		case !found && book.History:
			continue // It was given up, and then there was still no room for a new head.
		case !found:
			return corrupt(errors.New(text.Quote(s.pageKey(book, page)) + " is missing"))
		}
		in := jsontext.Scan(rows)
		from = book.decode(&in, from)
		if in.End() != nil {
			return corrupt(errors.New("in " + text.Quote(s.pageKey(book, page)) + ", " + in.Err().Error()))
		}
		s.resize(book, page, len(rows))
	}
	book.loaded()
	return nil
}

// setAside moves the head out of the way and leaves its pages where they are.
func (s *section) setAside(cause error) {
	s.forgetPages()
	s.unreadable = true
	if isBlocked(cause) {
		s.journal.note("blocked", "storage is blocked ("+cause.Error()+"), so this session will not survive a page load, and an agent's once actions are refused.")
		return
	}
	s.generation = 0
	for s.holds(s.asideKey(s.generation)) {
		s.generation++
	}
	kept := "The stored text is set aside under " + text.Quote(s.asideKey(s.generation))
	if s.store().Set(s.asideKey(s.generation), s.head) == nil {
		s.generation, s.unreadable = s.generation+1, false
		s.journal.markChanged(s)
	} else {
		kept = "There is no room to set it aside, so it stays where it is and no history is stored"
	}
	s.journal.note("aside", "the session stored under "+text.Quote(s.key)+" cannot be resumed, so this one starts afresh: "+cause.Error()+". "+kept+".")
}

func (s *section) holds(key string) bool {
	_, found, _ := s.store().Get(key)
	return found
}

// resize notes the size of a page in the store, which is 0 once it is gone.
func (s *section) resize(book *Book, page, size int) {
	if (book.sizes[page] == 0) != (size == 0) {
		book.pages.flip(page)
	}
	s.size += size - book.sizes[page]
	book.sizes[page] = size
	if size == 0 {
		delete(book.sizes, page)
	}
}

// erase also removes what was set aside, as far as its pages can be told.
func (s *section) erase() {
	for _, book := range s.books {
		for page := range book.sizes {
			s.store().Remove(s.pageKey(book, page))
		}
	}
	for generation := range s.generation {
		s.store().Remove(s.asideKey(generation))
	}
	s.store().Remove(s.key)
}

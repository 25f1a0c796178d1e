package codec

//go:generate python3.12 generate.py

import (
	_ "embed"
	"sort"
	"sync"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// words is a table of little-endian 16-bit numbers.
type words string

func (w words) at(i int) int { return int(w[2*i]) | int(w[2*i+1])<<8 }

// The tables are CPython's, which differ from the web's in thousands of codes.
// Each has the character of every two-byte code, or zero, and then pairs of a
// character and its code where reading that backwards would be wrong.
var (
	//go:embed tables/gb2312.bin
	gb2312 words
	//go:embed tables/gbk.bin
	gbk words
	//go:embed tables/gb18030.bin
	gb18030 words
	//go:embed tables/big5.bin
	big5 words
	//go:embed tables/cp950.bin
	cp950 words
	// fourByteRuns pairs the number of a four-byte code with its character, where each run of consecutive ones starts.
	//go:embed tables/gb18030_runs.bin
	fourByteRuns words
)

const (
	firstLead, leadCount   = 0x81, 126
	firstTrail, trailCount = 0x40, 191
	// The four-byte codes of GB 18030 are numbered: first for the basic plane, and after a gap for the rest.
	basicCodes, firstSupplementary = 39420, 189000

	illegalSequence = "illegal multibyte sequence"
)

// Multibyte is an encoding with one byte for ASCII, and two or four for other characters.
type Multibyte struct {
	name  string
	table *words

	invertOnce sync.Once
	codes      *[0x10000]uint16
}

var multibyteCodecs = [...]Multibyte{
	{name: "gb2312", table: &gb2312}, {name: "gbk", table: &gbk}, {name: "gb18030", table: &gb18030},
	{name: "big5", table: &big5}, {name: "cp950", table: &cp950},
}

// Chinese returns the codec with exactly this name, or nil.
func Chinese(name string) *Multibyte {
	for i := range multibyteCodecs {
		if multibyteCodecs[i].name == name {
			return &multibyteCodecs[i]
		}
	}
	return nil
}

func (m *Multibyte) hasFourBytes() bool { return m.table == &gb18030 }

func (m *Multibyte) invert() {
	m.codes = new([0x10000]uint16)
	for i := range leadCount * trailCount {
		m.codes[m.table.at(i)] = uint16((firstLead+i/trailCount)<<8 | (firstTrail + i%trailCount))
	}
	for i := leadCount * trailCount; i < len(*m.table)/2; i += 2 {
		m.codes[m.table.at(i)] = uint16(m.table.at(i + 1))
	}
}

// alongRun converts n from one column of fourByteRuns to the other.
func alongRun(n, column int) int {
	run := sort.Search(len(fourByteRuns)/4, func(i int) bool { return fourByteRuns.at(2*i+column) > n }) - 1
	return fourByteRuns.at(2*run+1-column) + n - fourByteRuns.at(2*run+column)
}

// Encode implements Codec.
func (m *Multibyte) Encode(t *object.Thread, s *object.Str, errors string) (string, error) {
	if s.IsASCII() {
		return s.S, nil
	}
	m.invertOnce.Do(m.invert)
	e := encoding{name: m.name, reason: illegalSequence, singly: true, put: func(out []byte, r rune) ([]byte, error) {
		number := int(r) - 0x10000 + firstSupplementary
		switch {
		case r < 0x80:
			return append(out, byte(r)), nil
		case r <= 0xFFFF && m.codes[r] != 0:
			return append(out, byte(m.codes[r]>>8), byte(m.codes[r])), nil
		case !m.hasFourBytes() || text.IsSurrogate(r):
			return nil, nil
		case r <= 0xFFFF:
			number = alongRun(int(r), 1)
		}
		return append(out, byte(firstLead+number/10/leadCount/10), byte('0'+number/10/leadCount%10),
			byte(firstLead+number/10%leadCount), byte('0'+number%10)), nil
	}}
	return e.run(t, make([]byte, 0, len(s.S)), s, errors)
}

// Decode implements Codec.
func (m *Multibyte) Decode(t *object.Thread, data, errors string, final bool) (string, int, error) {
	return m.decode(t, data, errors, final, false)
}

// WholeCodes is a Multibyte as in Python 2, where an error takes in all of a bad code and not just its first byte.
type WholeCodes struct{ *Multibyte }

// Decode implements Codec.
func (w WholeCodes) Decode(t *object.Thread, data, errors string, final bool) (string, int, error) {
	return w.decode(t, data, errors, final, true)
}

func (m *Multibyte) decode(t *object.Thread, data, errors string, final, wholeCodes bool) (string, int, error) {
	if text.IsASCII(data) {
		return data, len(data), nil
	}
	d := newDecoder(t, m.name, data, errors)
	return d.run(final, func() (fault, error) {
		rest := d.in[d.at:]
		isFour := len(rest) > 1 && rest[1]-'0' < 10 && m.hasFourBytes()
		switch {
		case rest[0] < 0x80:
			return d.emit(rune(rest[0]), 1)
		case len(rest) < 2 || isFour && len(rest) < 4:
			return d.unfinished("incomplete multibyte sequence")
		case rest[0]-firstLead >= leadCount:
		case isFour && rest[2]-firstLead < leadCount && rest[3]-'0' < 10:
			number := ((int(rest[0]-firstLead)*10+int(rest[1]-'0'))*leadCount+int(rest[2]-firstLead))*10 + int(rest[3]-'0')
			if number < basicCodes {
				return d.emit(rune(alongRun(number, 0)), 4)
			}
			if r := rune(number - firstSupplementary + 0x10000); r >= 0x10000 && r <= text.MaxRune {
				return d.emit(r, 4)
			}
		case rest[1]-firstTrail < trailCount:
			if r := m.table.at(int(rest[0]-firstLead)*trailCount + int(rest[1]-firstTrail)); r != 0 {
				return d.emit(rune(r), 2)
			}
		}
		switch {
		case !wholeCodes:
			return d.invalid(1, illegalSequence)
		case isFour:
			return d.invalid(4, illegalSequence)
		}
		return d.invalid(2, illegalSequence)
	})
}

package ngram

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/widl-lang/widl/internal/system/magic"
	"github.com/widl-lang/widl/internal/system/unzip"
)

// foreignFormats are files that people mistake for models that we read.
var foreignFormats = []struct{ start, advice string }{
	{"mmap lm http://kheafield.com/code", "this is a KenLM binary model; widl needs the ARPA file that it was built from"},
	{"Trie Language Model", "this is a Sphinx binary model; widl needs it as an ARPA file"},
	{"\x11\x00\x00\x00Darpa Trigram LM", "this is a Sphinx binary (DMP) model; widl needs it as an ARPA file"},
	{"\x00\x00\x00\x11Darpa Trigram LM", "this is a Sphinx binary (DMP) model; widl needs it as an ARPA file"},
	{"SRILM_BINARY_NGRAM", "this is an SRILM binary model; widl needs it as an ARPA file"},
	{"blmt", "this is an IRSTLM binary model; widl needs it as an ARPA file"},
	{"Qblmt", "this is an IRSTLM binary model; widl needs it as an ARPA file"},
	{"iARPA", "this is IRSTLM's intermediate format; widl needs the ARPA file that compile-lm makes of it"},
	{"qARPA", "this is IRSTLM's quantized format; widl needs a plain ARPA file"},
	{magic.Coherence, "this is a coherence model, which widl reads only from a plain file; unpack it if it is gzipped"},
	{magic.Tree, "this is a tree model, which only `widl generate tree --model` takes"},
	{magic.Syntax, "this is a syntax model, which widl reads only from a plain file; unpack it if it is gzipped"},
	{"\xff\xfe", "the file is UTF-16, not UTF-8"},
	{"\xfe\xff", "the file is UTF-16, not UTF-8"},
	{"BZh", "the file is compressed with bzip2; unpack it first"},
	{"\xfd7zXZ", "the file is compressed with xz; unpack it first"},
	{"\x28\xb5\x2f\xfd", "the file is compressed with zstd; unpack it first"},
	{"PK\x03\x04", "the file is a zip archive; unpack it first"},
}

// Open reads a model in ARPA or the binary format, gzipped or not. It tells them apart by content.
//
// The model lies wholly in memory, so its file may be changed or removed once Open has returned.
func Open(path string) (*Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return readFile(path, file)
}

// OpenFS is [Open] for a file of any file system, such as one that is embedded.
func OpenFS(files fs.FS, name string) (*Model, error) {
	if files == nil {
		return nil, errors.New("ngram: the file system is nil")
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	return readFile(name, file)
}

func readFile(path string, file fs.File) (*Model, error) {
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%s: this is a folder, not a language model", path)
	}
	input := bufio.NewReaderSize(file, 1<<16)
	if !startsWith(input, magic.NGram) {
		return read(path, input)
	}
	m, err := readBinary(input, info.Size())
	return m, inFile(path, err)
}

func read(name string, input *bufio.Reader) (*Model, error) {
	plain, err := unzip.IfZipped(input)
	if err != nil {
		return nil, fmt.Errorf("%s:1: the gzipped file is cut short or damaged: %w", name, err)
	}
	input = bufio.NewReader(plain)
	if startsWith(input, magic.NGram) {
		data, err := io.ReadAll(input)
		if err != nil {
			return nil, inFile(name, err)
		}
		m, err := viewChecked(data)
		return m, inFile(name, err)
	}
	for _, format := range foreignFormats {
		if startsWith(input, format.start) {
			return nil, fmt.Errorf("%s: %s", name, format.advice)
		}
	}
	return readARPA(name, input)
}

// readBinary allocates the expected size at once, to avoid copying as the buffer grows.
func readBinary(input io.Reader, size int64) (*Model, error) {
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := data.ReadFrom(input); err != nil {
		return nil, err
	}
	return viewChecked(data.Bytes())
}

// startsWith ignores a read error, since the next read will report it.
func startsWith(input *bufio.Reader, prefix string) bool {
	start, _ := input.Peek(len(prefix))
	return bytes.Equal(start, []byte(prefix))
}

func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", name, err)
}

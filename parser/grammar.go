package parser

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/widl-lang/widl/internal/syntax/scanner"
)

// The grammar is LL(1) over classified tokens, and parses a statement a part at a time: the declaration,
// and each item in each pair of brackets. A part begins with a token that tells its place. A run of atoms,
// indices or numbers is one token, and so is a pair of brackets with all that it holds.

type partRule struct {
	Declaration *declarationRule `parser:"  AtTop @@"`
	Choice      *choiceRule      `parser:"| InChoice @@"`
	Expression  *expressionRule  `parser:"| InParentheses @@"`
	Field       *fieldRule       `parser:"| InFields @@"`
	Name        lexer.Token      `parser:"| InBraces ( @Name"`
	Entry       *entryRule       `parser:"           | @@ )"`
}

type declarationRule struct {
	Import       *importRule     `parser:"  @@"`
	Expect       *expectRule     `parser:"| @@"`
	Inputs       lexer.Token     `parser:"| Name @Squares?"`
	Distribution lexer.Token     `parser:"  Equals ( @Braces"`
	Expression   *expressionRule `parser:"              | @@ ) | @@"`
}

type importRule struct {
	Path  lexer.Token `parser:"Import @Text"`
	Alias lexer.Token `parser:"( As @Name )?"`
}

type expectRule struct {
	Target    lexer.Token `parser:"Expect @Target"`
	Arguments lexer.Token `parser:"@Squares?"`
	Verb      lexer.Token `parser:"@Verb"`
	Sentence  lexer.Token `parser:"@Text"`
}

type expressionRule struct {
	Terms []*termRule `parser:"@@ ( Dot @@ | @@ )*"`
}

type termRule struct {
	Atoms       lexer.Token `parser:"  @Atoms"`
	Use         lexer.Token `parser:"| @Use Squares"`
	Lock        lexer.Token `parser:"| ( @Lock"`
	Operator    lexer.Token `parser:"  | ( @( Or | Interleave )"`
	Form        lexer.Token `parser:"    | @Form Squares )"`
	Subscript   lexer.Token `parser:"    @Braces? )?"`
	Parentheses lexer.Token `parser:"  @Parentheses"`
}

type choiceRule struct {
	Terms   []*termRule `parser:"@@ ( Dot @@ | @@ )*"`
	Weights lexer.Token `parser:"( Arrow @Numbers )?"`
}

// A fieldRule is an input, an argument, a part of a value or of a form's head, or a branch of a case. The builder
// knows what each of those may hold.
type fieldRule struct {
	Key      lexer.Token `parser:"( @Key Colon )?"`
	Compound lexer.Token `parser:"( @( List | Record )"`
	Terms    []*termRule `parser:"| @@ ( Dot @@ | @@ )* )"`
}

type entryRule struct {
	Indices         lexer.Token `parser:"( @Indices Arrow"`
	Perms           lexer.Token `parser:"| ( @Other Perms | @Perms ) Arrow"`
	PermFunction    lexer.Token `parser:"  @( Uniform | ExpMovPen )?"`
	Shuffles        lexer.Token `parser:"| @Shuffles Arrow"`
	ShuffleFunction lexer.Token `parser:"  @( Uniform | Proportional )? )"`
	Weights         lexer.Token `parser:"@Numbers"`
}

var grammar = sync.OnceValue(func() *participle.Parser[partRule] {
	return participle.MustBuild[partRule](participle.Lexer(terminals{}), participle.UseLookahead(0))
})

// terminals names the token kinds for participle. Its tokens come from an outlineFeed, never from text.
type terminals struct{}

func (terminals) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }

func (terminals) Symbols() map[string]lexer.TokenType {
	symbols := map[string]lexer.TokenType{"EOF": lexer.EOF}
	for name, kind := range map[string]scanner.Kind{
		"Atoms": scanner.Word, "Or": scanner.Or, "Interleave": scanner.Interleave, "Lock": scanner.Lock,
		"AtTop": tokenAtTop, "InChoice": tokenInChoice, "InParentheses": tokenInParentheses, "InBraces": tokenInBraces,
		"Parentheses": scanner.Open, "Braces": scanner.OpenBrace, "Equals": scanner.Equals, "Dot": scanner.Dot, "Arrow": scanner.Arrow,
		"Name": tokenName, "Import": tokenImport, "As": tokenAs, "Expect": tokenExpect, "Verb": tokenVerb,
		"Text": tokenText, "Target": tokenTarget, "Indices": tokenIndex, "Numbers": tokenNumber,
		"Other": tokenOther, "Perms": tokenPerms, "Shuffles": tokenShuffles,
		"InFields": tokenInFields, "Use": tokenUse, "Form": scanner.Form, "Key": scanner.Key, "Colon": scanner.Colon,
		"Squares": scanner.OpenSquare, "List": scanner.OpenList, "Record": scanner.OpenRecord,
		"Uniform": tokenUniform, "ExpMovPen": tokenPermFunction, "Proportional": tokenShuffleFunction,
	} {
		symbols[name] = lexer.TokenType(kind)
	}
	return symbols
}

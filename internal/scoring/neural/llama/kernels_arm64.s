//go:build !purego

#include "textflag.h"

// Go's assembler lacks these instructions on four floats. Each takes the numbers of its registers, and sets d to n op m.
#define FADD4(m, n, d) WORD $(0x4e20d400 | m<<16 | n<<5 | d)
#define FSUB4(m, n, d) WORD $(0x4ea0d400 | m<<16 | n<<5 | d)
#define FMUL4(m, n, d) WORD $(0x6e20dc00 | m<<16 | n<<5 | d)
#define FDIV4(m, n, d) WORD $(0x6e20fc00 | m<<16 | n<<5 | d)
#define FMAX4(m, n, d) WORD $(0x4e20f400 | m<<16 | n<<5 | d)
#define FMIN4(m, n, d) WORD $(0x4ea0f400 | m<<16 | n<<5 | d)
#define FADDP4(m, n, d) WORD $(0x6e20d400 | m<<16 | n<<5 | d)
#define FMAXP4(m, n, d) WORD $(0x6e20f400 | m<<16 | n<<5 | d)

#define ZERO(v) VEOR v.B16, v.B16, v.B16
#define ZERO4(a, b, c, d) ZERO(a); ZERO(b); ZERO(c); ZERO(d)

// V24 to V27 hold the weights of one input.
#define ROW(x, a, b, c, d) \
	VLD1R.P 4(x), [V28.S4]; \
	VFMLA   V24.S4, V28.S4, a.S4; \
	VFMLA   V25.S4, V28.S4, b.S4; \
	VFMLA   V26.S4, V28.S4, c.S4; \
	VFMLA   V27.S4, V28.S4, d.S4

#define ROWS \
	ROW(R2, V0, V1, V2, V3); \
	ROW(R6, V4, V5, V6, V7); \
	ROW(R7, V8, V9, V10, V11); \
	ROW(R8, V12, V13, V14, V15); \
	ROW(R9, V16, V17, V18, V19); \
	ROW(R10, V20, V21, V22, V23)

#define STORE(a, b, c, d) \
	VLD1 (R0), [V24.S4, V25.S4, V26.S4, V27.S4]; \
	FADD4(a, 24, 24); \
	FADD4(b, 25, 25); \
	FADD4(c, 26, 26); \
	FADD4(d, 27, 27); \
	VST1 [V24.S4, V25.S4, V26.S4, V27.S4], (R0); \
	ADD  R1<<2, R0

// func addQuarter(out *float32, outStride int, x *float32, xStride int, panel *uint32, lines int)
TEXT ·addQuarter(SB), NOSPLIT, $0-48
	MOVD out+0(FP), R0
	MOVD outStride+8(FP), R1
	MOVD x+16(FP), R2
	MOVD xStride+24(FP), R3
	MOVD panel+32(FP), R4
	MOVD lines+40(FP), R5
	ADD  R3<<2, R2, R6
	ADD  R3<<2, R6, R7
	ADD  R3<<2, R7, R8
	ADD  R3<<2, R8, R9
	ADD  R3<<2, R9, R10
	MOVW $0xffff0000, R11
	VDUP R11, V29.S4
	ZERO4(V0, V1, V2, V3)
	ZERO4(V4, V5, V6, V7)
	ZERO4(V8, V9, V10, V11)
	ZERO4(V12, V13, V14, V15)
	ZERO4(V16, V17, V18, V19)
	ZERO4(V20, V21, V22, V23)

line:
	VLD1 (R4), [V24.S4, V25.S4, V26.S4, V27.S4]
	VSHL $16, V24.S4, V24.S4
	VSHL $16, V25.S4, V25.S4
	VSHL $16, V26.S4, V26.S4
	VSHL $16, V27.S4, V27.S4
	ROWS
	VLD1 (R4), [V24.S4, V25.S4, V26.S4, V27.S4]
	VAND V29.B16, V24.B16, V24.B16
	VAND V29.B16, V25.B16, V25.B16
	VAND V29.B16, V26.B16, V26.B16
	VAND V29.B16, V27.B16, V27.B16
	ROWS
	ADD  $128, R4
	SUBS $1, R5
	BNE  line
	STORE(0, 1, 2, 3)
	STORE(4, 5, 6, 7)
	STORE(8, 9, 10, 11)
	STORE(12, 13, 14, 15)
	STORE(16, 17, 18, 19)
	STORE(20, 21, 22, 23)
	RET

// NEXT counts four floats off R2, and loops until none is left.
#define NEXT SUBS $4, R2; BNE loop

// func dotVector(a, b []float32) float32
TEXT ·dotVector(SB), NOSPLIT, $0-52
	MOVD a_base+0(FP), R0
	MOVD a_len+8(FP), R2
	MOVD b_base+24(FP), R1
	ZERO(V0)

loop:
	VLD1.P 16(R0), [V1.S4]
	VLD1.P 16(R1), [V2.S4]
	VFMLA  V1.S4, V2.S4, V0.S4
	NEXT
	FADDP4(0, 0, 0)
	FADDP4(0, 0, 0)
	FMOVS  F0, ret+48(FP)
	RET

// func addScaledVector(to, from []float32, scale float32)
TEXT ·addScaledVector(SB), NOSPLIT, $0-52
	MOVD  to_base+0(FP), R0
	MOVD  to_len+8(FP), R2
	MOVD  from_base+24(FP), R1
	FMOVS scale+48(FP), F0
	VDUP  V0.S[0], V0.S4

loop:
	VLD1   (R0), [V1.S4]
	VLD1.P 16(R1), [V2.S4]
	VFMLA  V0.S4, V2.S4, V1.S4
	VST1.P [V1.S4], 16(R0)
	NEXT
	RET

// func maximumVector(x []float32) float32
TEXT ·maximumVector(SB), NOSPLIT, $0-28
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R2
	VLD1 (R0), [V0.S4]

loop:
	VLD1.P 16(R0), [V1.S4]
	FMAX4(1, 0, 0)
	NEXT
	FMAXP4(0, 0, 0)
	FMAXP4(0, 0, 0)
	FMOVS  F0, ret+24(FP)
	RET

#define CONSTANTS \
	MOVD    $·expConstants(SB), R3; \
	VLD4R.P 16(R3), [V16.S4, V17.S4, V18.S4, V19.S4]; \
	VLD4R.P 16(R3), [V20.S4, V21.S4, V22.S4, V23.S4]; \
	VLD4R   (R3), [V24.S4, V25.S4, V26.S4, V27.S4]

#define TERM(coefficient, sum, into) VMOV coefficient.B16, into.B16; VFMLA V1.S4, sum.S4, into.S4

// EXP puts exp(V1) in V3, and overwrites V1, V2 and V5.
#define EXP \
	FMAX4(16, 1, 1); \
	FMIN4(17, 1, 1); \
	TERM(V18, V19, V2); \
	FSUB4(18, 2, 3); \
	VFMLS V20.S4, V3.S4, V1.S4; \
	VFMLS V21.S4, V3.S4, V1.S4; \
	TERM(V23, V22, V5); \
	TERM(V24, V5, V3); \
	TERM(V25, V3, V5); \
	TERM(V26, V5, V3); \
	TERM(V27, V3, V5); \
	TERM(V27, V5, V3); \
	VSHL  $23, V2.S4, V2.S4; \
	FMUL4(2, 3, 3)

// func exponentiateVector(x []float32, shift float32) float32
TEXT ·exponentiateVector(SB), NOSPLIT, $0-36
	MOVD  x_base+0(FP), R0
	MOVD  x_len+8(FP), R2
	FMOVS shift+24(FP), F4
	VDUP  V4.S[0], V4.S4
	ZERO(V0)
	CONSTANTS

loop:
	VLD1   (R0), [V1.S4]
	FSUB4(4, 1, 1)
	EXP
	VST1.P [V3.S4], 16(R0)
	FADD4(3, 0, 0)
	NEXT
	FADDP4(0, 0, 0)
	FADDP4(0, 0, 0)
	FMOVS  F0, ret+32(FP)
	RET

// func swiGLUVector(gate, up []float32)
TEXT ·swiGLUVector(SB), NOSPLIT, $0-48
	MOVD gate_base+0(FP), R0
	MOVD gate_len+8(FP), R2
	MOVD up_base+24(FP), R1
	ZERO(V0)
	CONSTANTS

loop:
	VLD1   (R0), [V4.S4]
	VLD1.P 16(R1), [V6.S4]
	FSUB4(4, 0, 1)
	EXP
	FADD4(27, 3, 3)
	FMUL4(6, 4, 4)
	FDIV4(3, 4, 4)
	VST1.P [V4.S4], 16(R0)
	NEXT
	RET

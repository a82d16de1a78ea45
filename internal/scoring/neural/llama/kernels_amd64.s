//go:build !purego

#include "textflag.h"

// Every output of a tile has an accumulator of its own, and adds its products in the order of the inputs.

// Z24 and Z25 hold the first weights of a line's pairs, and Z26 and Z27 the second.
#define ROW512(first, second, left, right) \
	VBROADCASTSS first, Z28; \
	VFMADD231PS  Z24, Z28, left; \
	VFMADD231PS  Z25, Z28, right; \
	VBROADCASTSS second, Z29; \
	VFMADD231PS  Z26, Z29, left; \
	VFMADD231PS  Z27, Z29, right

// BX is the stride of x in bytes, and R8 is three times that.
#define ROWS512(x, a, b, c, d, e, f, g, h) \
	ROW512((x), 4(x), a, b); \
	ROW512((x)(BX*1), 4(x)(BX*1), c, d); \
	ROW512((x)(BX*2), 4(x)(BX*2), e, f); \
	ROW512((x)(R8*1), 4(x)(R8*1), g, h); \
	ADDQ $8, x

#define ZERO512(left, right) VPXORD left, left, left; VPXORD right, right, right

#define STORE512(left, right) \
	VADDPS  (DI), left, left; \
	VADDPS  64(DI), right, right; \
	VMOVUPS left, (DI); \
	VMOVUPS right, 64(DI); \
	LEAQ    (DI)(DX*4), DI

#define EACH512(do) \
	do(Z0, Z1); do(Z2, Z3); do(Z4, Z5); do(Z6, Z7); do(Z8, Z9); do(Z10, Z11); \
	do(Z12, Z13); do(Z14, Z15); do(Z16, Z17); do(Z18, Z19); do(Z20, Z21); do(Z22, Z23)

// func addTileAVX512(out []float32, outStride int, x []float32, xStride int, panel []uint32)
TEXT ·addTileAVX512(SB), NOSPLIT, $0-88
	MOVQ         out_base+0(FP), DI
	MOVQ         outStride+24(FP), DX
	MOVQ         x_base+32(FP), SI
	MOVQ         xStride+56(FP), BX
	MOVQ         panel_base+64(FP), AX
	MOVQ         panel_len+72(FP), CX
	MOVQ         CX, R11
	SHLQ         $2, BX
	LEAQ         (BX)(BX*2), R8
	LEAQ         (SI)(BX*4), R9
	LEAQ         (SI)(BX*8), R10
	MOVL         $0xffff0000, R12
	VPBROADCASTD R12, Z30
	EACH512(ZERO512)

line:
	// The next panel is fetched from memory meanwhile.
	PREFETCHT1 (AX)(R11*4)
	PREFETCHT1 64(AX)(R11*4)
	VMOVDQU32  (AX), Z26
	VMOVDQU32  64(AX), Z27
	VPSLLD     $16, Z26, Z24
	VPSLLD     $16, Z27, Z25
	VPANDD     Z30, Z26, Z26
	VPANDD     Z30, Z27, Z27
	ROWS512(SI, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7)
	ROWS512(R9, Z8, Z9, Z10, Z11, Z12, Z13, Z14, Z15)
	ROWS512(R10, Z16, Z17, Z18, Z19, Z20, Z21, Z22, Z23)
	ADDQ       $128, AX
	SUBQ       $32, CX
	JNZ        line
	EACH512(STORE512)
	VZEROUPPER
	RET

// Y12 and Y13 hold the weights of one input.
#define ROW(input, left, right) \
	VBROADCASTSS input, Y14; \
	VFMADD231PS  Y12, Y14, left; \
	VFMADD231PS  Y13, Y14, right

#define ROWS(offset) \
	ROW(offset(SI), Y0, Y1); \
	ROW(offset(SI)(BX*1), Y2, Y3); \
	ROW(offset(SI)(BX*2), Y4, Y5); \
	ROW(offset(R9), Y6, Y7); \
	ROW(offset(R9)(BX*1), Y8, Y9); \
	ROW(offset(R9)(BX*2), Y10, Y11)

#define STORE(left, right) \
	VADDPS  (DI), left, left; \
	VADDPS  32(DI), right, right; \
	VMOVUPS left, (DI); \
	VMOVUPS right, 32(DI); \
	LEAQ    (DI)(DX*4), DI

// func addQuarter(out *float32, outStride int, x *float32, xStride int, panel *uint32, lines int)
TEXT ·addQuarter(SB), NOSPLIT, $0-48
	MOVQ     out+0(FP), DI
	MOVQ     outStride+8(FP), DX
	MOVQ     x+16(FP), SI
	MOVQ     xStride+24(FP), BX
	MOVQ     panel+32(FP), AX
	MOVQ     lines+40(FP), CX
	MOVQ     CX, R11
	SHLQ     $7, R11
	SHLQ     $2, BX
	LEAQ     (BX)(BX*2), R9
	ADDQ     SI, R9
	VZEROALL
	VPCMPEQD Y15, Y15, Y15
	VPSLLD   $16, Y15, Y15

line:
	PREFETCHT1 (AX)(R11*1)
	VMOVDQU    (AX), Y12
	VMOVDQU    32(AX), Y13
	VPSLLD     $16, Y12, Y12
	VPSLLD     $16, Y13, Y13
	ROWS(0)
	VPAND      (AX), Y15, Y12
	VPAND      32(AX), Y15, Y13
	ROWS(4)
	ADDQ       $8, SI
	ADDQ       $8, R9
	ADDQ       $128, AX
	DECQ       CX
	JNZ        line
	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	STORE(Y8, Y9)
	STORE(Y10, Y11)
	VZEROUPPER
	RET

// REDUCE combines the lanes of Y0 in its first.
#define REDUCE(op) \
	VEXTRACTF128 $1, Y0, X1; \
	op           X1, X0, X0; \
	VMOVHLPS     X0, X0, X1; \
	op           X1, X0, X0; \
	VMOVSHDUP    X0, X1; \
	op           X1, X0, X0; \
	VZEROUPPER

// NEXT steps the index in AX, and loops until it reaches CX.
#define NEXT ADDQ $8, AX; CMPQ AX, CX; JLT loop

// func dotVector(a, b []float32) float32
TEXT ·dotVector(SB), NOSPLIT, $0-52
	MOVQ   a_base+0(FP), SI
	MOVQ   a_len+8(FP), CX
	MOVQ   b_base+24(FP), DI
	XORQ   AX, AX
	VXORPS Y0, Y0, Y0

loop:
	VMOVUPS     (SI)(AX*4), Y1
	VFMADD231PS (DI)(AX*4), Y1, Y0
	NEXT
	REDUCE(VADDPS)
	MOVSS       X0, ret+48(FP)
	RET

// func addScaledVector(to, from []float32, scale float32)
TEXT ·addScaledVector(SB), NOSPLIT, $0-52
	MOVQ         to_base+0(FP), DI
	MOVQ         to_len+8(FP), CX
	MOVQ         from_base+24(FP), SI
	VBROADCASTSS scale+48(FP), Y0
	XORQ         AX, AX

loop:
	VMOVUPS     (DI)(AX*4), Y1
	VFMADD231PS (SI)(AX*4), Y0, Y1
	VMOVUPS     Y1, (DI)(AX*4)
	NEXT
	VZEROUPPER
	RET

// func maximumVector(x []float32) float32
TEXT ·maximumVector(SB), NOSPLIT, $0-28
	MOVQ    x_base+0(FP), SI
	MOVQ    x_len+8(FP), CX
	XORQ    AX, AX
	VMOVUPS (SI), Y0

loop:
	VMAXPS (SI)(AX*4), Y0, Y0
	NEXT
	REDUCE(VMAXPS)
	MOVSS  X0, ret+24(FP)
	RET

#define CONSTANT(index, into) VBROADCASTSS ·expConstants+4*index(SB), into

#define CONSTANTS \
	CONSTANT(0, Y5); CONSTANT(1, Y6); CONSTANT(2, Y7); CONSTANT(3, Y8); CONSTANT(4, Y9); CONSTANT(5, Y10); \
	CONSTANT(8, Y11); CONSTANT(9, Y12); CONSTANT(10, Y13); CONSTANT(11, Y14)

// EXP puts exp(Y1) in Y3, and overwrites Y1, Y2 and Y15. The order of the operands keeps a NaN.
#define EXP \
	VMAXPS       Y1, Y5, Y1; \
	VMINPS       Y1, Y6, Y1; \
	VMOVAPS      Y7, Y2; \
	VFMADD231PS  Y8, Y1, Y2; \
	VSUBPS       Y7, Y2, Y3; \
	VFNMADD231PS Y9, Y3, Y1; \
	VFNMADD231PS Y10, Y3, Y1; \
	CONSTANT(6, Y3); \
	CONSTANT(7, Y15); \
	VFMADD213PS  Y15, Y1, Y3; \
	VFMADD213PS  Y11, Y1, Y3; \
	VFMADD213PS  Y12, Y1, Y3; \
	VFMADD213PS  Y13, Y1, Y3; \
	VFMADD213PS  Y14, Y1, Y3; \
	VFMADD213PS  Y14, Y1, Y3; \
	VPSLLD       $23, Y2, Y2; \
	VMULPS       Y2, Y3, Y3

// func exponentiateVector(x []float32, shift float32) float32
TEXT ·exponentiateVector(SB), NOSPLIT, $0-36
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	VBROADCASTSS shift+24(FP), Y4
	XORQ         AX, AX
	VXORPS       Y0, Y0, Y0
	CONSTANTS

loop:
	VMOVUPS (SI)(AX*4), Y1
	VSUBPS  Y4, Y1, Y1
	EXP
	VMOVUPS Y3, (SI)(AX*4)
	VADDPS  Y3, Y0, Y0
	NEXT
	REDUCE(VADDPS)
	MOVSS   X0, ret+32(FP)
	RET

// func swiGLUVector(gate, up []float32)
TEXT ·swiGLUVector(SB), NOSPLIT, $0-48
	MOVQ   gate_base+0(FP), DI
	MOVQ   gate_len+8(FP), CX
	MOVQ   up_base+24(FP), SI
	XORQ   AX, AX
	VXORPS Y0, Y0, Y0
	CONSTANTS

loop:
	VMOVUPS (DI)(AX*4), Y4
	VSUBPS  Y4, Y0, Y1
	EXP
	VADDPS  Y14, Y3, Y3
	VMULPS  (SI)(AX*4), Y4, Y4
	VDIVPS  Y3, Y4, Y4
	VMOVUPS Y4, (DI)(AX*4)
	NEXT
	VZEROUPPER
	RET

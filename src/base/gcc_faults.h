/* Works around the faults of GCC that would crash the library or change its pictures. That is done
 * here, and not with options, so that it reaches every way of building. */
#ifndef PEL_BASE_GCC_FAULTS_H
#define PEL_BASE_GCC_FAULTS_H

#if defined(__GNUC__) && !defined(__clang__)

/* At -Os for a Cortex-M55 or M85, GCC 12 turns a loop into a counted one and drops its comparison,
 * even if a branch after the loop depends on that. Before GCC 12 the pragma forgets the options of
 * the command line, so the one that the pictures depend on is given again. */
#if defined(__ARM_ARCH_8M_MAIN__) && defined(__OPTIMIZE_SIZE__)
#pragma GCC optimize("no-branch-count-reg", "fp-contract=off")
#endif

/* On 64-bit Windows, GCC aligns the stack to 16 bytes only, and yet keeps vectors of 32 and 64
 * bytes there with moves that fault unless they are aligned (its bug 54412). These macros have the
 * assembler write the unaligned form of each such move, which is as fast. */
#if defined(_WIN64) && defined(__AVX__)
#define ASSEMBLE_AS(aligned, unaligned)                                                            \
    __asm__(".macro " aligned " operands:vararg\n" unaligned " \\operands\n.endm")
ASSEMBLE_AS("vmovaps", "vmovups");
ASSEMBLE_AS("vmovapd", "vmovupd");
ASSEMBLE_AS("vmovdqa", "vmovdqu");
ASSEMBLE_AS("vmovdqa32", "vmovdqu32");
ASSEMBLE_AS("vmovdqa64", "vmovdqu64");
#endif

#endif

#endif

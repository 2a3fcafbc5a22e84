#include "render/scratch.h"

#include "render/context.h"

void pel_scratch_join(pel_context *context, pel_context *other) {
    list_init(&context->scratch.sharers);
    context->lender = other ? other->lender : context;
    if (other) {
        list_move_before(&other->scratch.sharers, &context->scratch.sharers);
    }
}

static void end_feeding(struct scratch *scratch) {
    if (scratch->feeding) {
        scratch->feeding->bands.open = false;
        scratch->feeding = NULL;
    }
}

void pel_scratch_claim(pel_context *context) {
    context->bands.open = false;
    context->scratch.need = 0;
    end_feeding(&context->lender->scratch);
}

/* Takes back, from what has just been freed, as much as the other sharers' panes are drawn with. */
static void keep_for_others(pel_context *context) {
    size_t need = 0;
    LIST_EACH (at, &context->scratch.sharers) {
        const pel_context *other = CONTAINER_OF(at, pel_context, scratch.sharers);
        need = max_size(need, other->bands.open ? other->scratch.need : 0);
    }
    /* If even that fails, they try again as they draw. */
    (void)pel_block_reserve(&context->lender->heap, &context->lender->scratch.usual, need);
}

const struct block *pel_scratch_reserve(pel_context *context, size_t size) {
    pel_context *lender = context->lender;
    struct block *block = lender->scratch.feeding ? &lender->scratch.spare : &lender->scratch.usual;
    context->scratch.need = max_size(context->scratch.need, size);
    if (pel_block_reserve(&lender->heap, block, size)) {
        return block;
    }
    keep_for_others(context);
    return NULL;
}

static void release_blocks(pel_context *lender) {
    end_feeding(&lender->scratch);
    pel_block_release(&lender->heap, &lender->scratch.usual);
    pel_block_release(&lender->heap, &lender->scratch.spare);
}

void pel_scratch_release(pel_context *context) {
    context->scratch.need = 0;
    release_blocks(context->lender);
    keep_for_others(context);
}

/* The scratch may have grown for this context alone, so it starts afresh. */
void pel_scratch_leave(pel_context *context) {
    struct link *own = &context->scratch.sharers;
    pel_context *heir = CONTAINER_OF(own->next, pel_context, scratch.sharers);
    release_blocks(context->lender);
    if (context->lender == context) {
        LIST_EACH (at, own) {
            CONTAINER_OF(at, pel_context, scratch.sharers)->lender = heir;
        }
        context->lender = heir;
    }
    keep_for_others(context);
    list_remove(own);
}

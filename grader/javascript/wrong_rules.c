#include "javascript/wrong_rules.h"

#include "javascript/draft.h"
#include "javascript/modules.h"
#include "javascript/rewrite.h"
#include "javascript/sources.h"

#include <string.h>

#define BLOCK HOOKS "Block"

static void defer_executor(Draft *draft, const Token *keyword) {
    const Token *arguments = keyword + 2;
    if (token_is(keyword + 1, "Promise") && token_is(arguments, "(")) {
        put_after(draft, arguments,
                  "(run => (resolve, reject) => queueMicrotask(() => { "
                  "try { run(resolve, reject) } catch (error) { reject(error) } }))(");
        put_before(draft, arguments->partner, ")");
    }
}

/* The token after the parameters of the function that begins with this `async`. For anything else,
 * a generator included, it is neither "{" nor "=>". */
static const Token *after_parameters(const Token *keyword) {
    const Token *next = keyword + 1 + token_is(keyword + 1, "function");
    if (token_is(next, "*") || next->starts_line) {
        return keyword;
    }
    next = token_is(next, "(") ? next : token_skip(next); // a name, or the one parameter
    return token_is(next, "(") ? token_skip(next) : token_is(next, "=>") ? next : keyword;
}

static void defer_body(Draft *draft, const Token *keyword) {
    const Token *next = after_parameters(keyword);
    bool is_arrow = token_is(next, "=>");
    bool is_named_async = token_is(keyword + 1, "(") && !is_arrow;
    const Token *body = next + is_arrow;
    const Token *last = is_arrow ? expression_end(body) : NULL;
    if (token_is(body, "{") && !is_named_async) {
        put_after(draft, body, "await 0;");
    } else if (last) {
        put_after(draft, next, "(await 0, ");
        put_after(draft, last, ")");
    }
}

/* Puts a call, which `opening` begins, around the operand of an await. */
static bool wrap_operand(Draft *draft, const Token *keyword, const char *opening) {
    const Token *last = token_is(keyword - 1, "for") ? NULL : unary_expression_end(keyword + 1);
    if (last) {
        put_after(draft, keyword, opening);
        put_after(draft, last, ")");
    }
    return last != NULL;
}

static void await_new_promise(Draft *draft, const Token *keyword) {
    wrap_operand(draft, keyword, " (value => new Promise(resolve => resolve(value)))(");
}

static void block_for_await(Draft *draft, const Token *keyword) {
    edit_of(draft, keyword)->dropped = wrap_operand(draft, keyword, BLOCK "(");
}

static const struct {
    const char *keyword;
    void (*change)(Draft *draft, const Token *keyword);
} CHANGES[] = {
    [DEFER_EXECUTORS] = {"new", defer_executor},
    [DEFER_ASYNC_BODIES] = {"async", defer_body},
    [AWAIT_NEW_PROMISES] = {"await", await_new_promise},
    [BLOCK_AT_AWAIT] = {"await", block_for_await},
};

char *wrong_rule_rewrite(char *source, Rewriting rewriting) {
    g_autofree Token *tokens =
        rewriting == AS_WRITTEN ? NULL : tokens_read(source, LANGUAGE_JAVASCRIPT);
    if (!tokens) {
        return source;
    }
    g_autofree Edit *edits = g_new0(Edit, strlen(source) + 2);
    Draft draft = {"", tokens, edits};
    for (const Token *token = tokens + 1; token->kind != TOKEN_EDGE; token++) {
        if (token_is(token, CHANGES[rewriting].keyword)) {
            CHANGES[rewriting].change(&draft, token);
        }
    }
    char *changed = draft_finish(&draft);
    heap_free(source);
    return changed;
}

typedef struct {
    JSContext *js;
    JSValue promise;
} Awaited;

static bool has_settled(void *data) {
    const Awaited *awaited = data;
    return JS_PromiseState(awaited->js, awaited->promise) != JS_PROMISE_PENDING;
}

/* A rejection that is awaited is handled. */
static NATIVE(ignore) {
    (void)js;
    return JS_UNDEFINED;
}

/* block(value) -> what `await value` gives */
static NATIVE(block) {
    JSValue constructor = global_at(js, "Promise");
    JSValue resolve = global_at(js, "Promise.resolve");
    Awaited awaited = {js, JS_Call(js, resolve, constructor, 1, argv)};
    if (JS_PromiseState(js, awaited.promise) != JS_PROMISE_FULFILLED) {
        JSValue handlers[] = {JS_UNDEFINED, JS_NewCFunction(js, ignore, "", 0)};
        JS_FreeValue(js, JS_Call(js, engine_of(js)->then, awaited.promise, 2, handlers));
        JS_FreeValue(js, handlers[1]);
    }
    runtime_block_until(runtime_of(js), (Condition){has_settled, &awaited});
    JSValue result = JS_PromiseResult(js, awaited.promise);
    bool is_rejected = JS_PromiseState(js, awaited.promise) == JS_PROMISE_REJECTED;
    JS_FreeValue(js, awaited.promise);
    JS_FreeValue(js, resolve);
    JS_FreeValue(js, constructor);
    return is_rejected ? JS_Throw(js, result) : result;
}

static bool changes_main(JSContext *js, Rewriting rewriting) {
    char *source = source_read(js, engine_of(js)->source);
    size_t length = strlen(source);
    source = wrong_rule_rewrite(source, rewriting);
    bool has_grown = strlen(source) > length;
    heap_free(source);
    return has_grown;
}

bool wrong_rule_rewrite_program(void *js, Rewriting rewriting) {
    Engine *engine = engine_of(js);
    if (!changes_main(js, rewriting)) {
        return false;
    }
    JS_UpdateStackTop(JS_GetRuntime(js));
    engine->rewriting = rewriting;
    engine->is_probing = true; // compiling takes none of the program's time
    JSValue global = JS_GetGlobalObject(js);
    define_builtin(js, global, BLOCK, JS_NewCFunction(js, block, "", 1));
    JS_FreeValue(js, global);
    modules_compile_main(js);
    engine->is_probing = false;
    return true;
}

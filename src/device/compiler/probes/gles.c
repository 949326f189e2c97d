// Has a Mesa driver compile programs for a GPU that a shim stands in for, and passes on what its compiler says.
//
// It is also compiled on the user's machine, by tcc, inside a tree of another architecture that has no OpenGL headers.
// So it is plain C, and declares the little that it needs.
//
// In:  "ES SAMPLES DEPTH COLOURS FORMAT... BLENDS FACTOR*4 OPERATION*2 MASK SAMPLERS (NAME FORMAT)...\n", then
//      "SIZE SIZE\n" and the two sources.
//      Formats, factors and operations count as in shader/state.h, and a DEPTH of 0 is none.
//      The samplers that are not named read 8-bit textures.
// Out: "renderer TEXT"; "said TEXT" for each message; after an error "refused WHAT", then "refused TEXT" for each line
//      of the log; and last "done".
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned Name;

enum {
    EGL_NONE = 0x3038,
    EGL_CONTEXT_MAJOR_VERSION = 0x3098,
    EGL_OPENGL_ES_API = 0x30A0,
    EGL_OPENGL_API = 0x30A2,
    EGL_CONTEXT_MINOR_VERSION = 0x30FB,
    EGL_CONTEXT_OPENGL_DEBUG = 0x31B0,
    EGL_PLATFORM_SURFACELESS_MESA = 0x31DD,

    GL_TRIANGLES = 4,
    GL_DEPTH_TEST = 0x0B71,
    GL_DITHER = 0x0BD0,
    GL_BLEND = 0x0BE2,
    GL_TEXTURE_2D = 0x0DE1,
    GL_DONT_CARE = 0x1100,
    GL_FLOAT = 0x1406,
    GL_RENDERER = 0x1F01,
    GL_VERSION = 0x1F02,
    GL_NEAREST = 0x2600,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_DEPTH_STENCIL_ATTACHMENT = 0x821A,
    GL_DEBUG_OUTPUT_SYNCHRONOUS = 0x8242,
    GL_DEBUG_SOURCE_SHADER_COMPILER = 0x8248,
    GL_TEXTURE0 = 0x84C0,
    GL_TEXTURE_COMPARE_MODE = 0x884C,
    GL_COMPARE_REF_TO_TEXTURE = 0x884E,
    GL_ARRAY_BUFFER = 0x8892,
    GL_STATIC_DRAW = 0x88E4,
    GL_DEPTH24_STENCIL8 = 0x88F0,
    GL_FRAGMENT_SHADER = 0x8B30,
    GL_VERTEX_SHADER = 0x8B31,
    GL_FLOAT_VEC2 = 0x8B50,
    GL_FLOAT_VEC4 = 0x8B52,
    GL_SAMPLER_2D = 0x8B5E,
    GL_SAMPLER_2D_SHADOW = 0x8B62,
    GL_COMPILE_STATUS = 0x8B81,
    GL_LINK_STATUS = 0x8B82,
    GL_ACTIVE_UNIFORMS = 0x8B86,
    GL_ACTIVE_ATTRIBUTES = 0x8B89,
    GL_FRAMEBUFFER_COMPLETE = 0x8CD5,
    GL_COLOR_ATTACHMENT0 = 0x8CE0,
    GL_DEPTH_ATTACHMENT = 0x8D00,
    GL_FRAMEBUFFER = 0x8D40,
    GL_RENDERBUFFER = 0x8D41,
    GL_DEBUG_OUTPUT = 0x92E0,

    mostColours = 8,
    mostSamplers = 32,
    nameSize = 256,
    side = 16
};

typedef void Callback(Name source, Name type, Name id, Name severity, int length, const char* text, const void* user);

typedef void Function(void);
static Function* (*lookUp)(const char*);

// OpenGL's numbers for toon::Format, Blend::Factor and Blend::Operation.
static const Name formats[] = {0x8058, 0x881A, 0x8814, 0x822F, 0x8230, 0x822E, 0x81A6, GL_DEPTH24_STENCIL8};
static const Name factors[] = {0, 1, 0x300, 0x301, 0x302, 0x303, 0x304, 0x305, 0x306, 0x307, 0x308};
static const Name operations[] = {0x8006, 0x800A, 0x800B, 0x8007, 0x8008};

// Calls a function of EGL or OpenGL by its name, its result and its parameters.
// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are types.
#define CALL(name, Result, ...) ((Result(*)(__VA_ARGS__))lookUp(#name))

struct Request {
    int isEs, samples, colourCount, blends, samplerCount;
    Name depth, colours[mostColours], blend[6], mask, samplerFormats[mostSamplers];
    char samplerNames[mostSamplers][nameSize];
    char* sources[2];
};

static void sayLines(const char* word, const char* text) {
    while (*text != '\0') {
        const size_t length = strcspn(text, "\n");
        printf("%s %.*s\n", word, (int)length, text);
        text += length + (text[length] == '\n');
    }
}

static void onMessage(Name source, Name type, Name id, Name severity, int length, const char* text, const void* user) {
    (void)type, (void)id, (void)severity, (void)length, (void)user;
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER)
        sayLines("said", text);
}

static void fail(const char* why) {
    fprintf(stderr, "%s\n", why);
    exit(1);
}

static Name readNumber(void) {
    Name number = 0;
    if (scanf("%u", &number) != 1)
        exit(0);
    return number;
}

static void readRequest(struct Request* request) {
    request->isEs = (int)readNumber();
    request->samples = (int)readNumber();
    const Name depth = readNumber();
    request->depth = depth == 0 ? 0 : formats[depth];
    request->colourCount = (int)readNumber();
    for (int i = 0; i < request->colourCount; ++i)
        request->colours[i % mostColours] = formats[readNumber()];
    request->blends = (int)readNumber();
    for (int i = 0; i < 6; ++i)
        request->blend[i] = (i < 4 ? factors : operations)[readNumber()];
    request->mask = readNumber();
    request->samplerCount = (int)readNumber();
    if (request->colourCount > mostColours || request->samplerCount > mostSamplers)
        fail("the pass has more outputs or samplers than any of these GPUs");
    for (int i = 0; i < request->samplerCount && scanf("%255s", request->samplerNames[i]) == 1; ++i)
        request->samplerFormats[i] = formats[readNumber()];
    size_t sizes[2];
    for (int i = 0; i < 2; ++i)
        sizes[i] = readNumber();
    getchar();
    for (int i = 0; i < 2; ++i) {
        request->sources[i] = calloc(sizes[i] + 1, 1);
        if (fread(request->sources[i], 1, sizes[i], stdin) != sizes[i])
            exit(0);
    }
}

/// A context of its own for each request frees all that the request made, and lets no cache hide a message.
static void* openContext(void* display, int isEs) {
    const int attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, isEs ? 0 : 3, EGL_CONTEXT_OPENGL_DEBUG, 1, EGL_NONE};
    CALL(eglBindAPI, Name, Name)(isEs ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    void* context = CALL(eglCreateContext, void*, void*, void*, void*, const int*)(display, NULL, NULL, attributes);
    if (context == NULL || !CALL(eglMakeCurrent, Name, void*, void*, void*, void*)(display, NULL, NULL, context))
        fail(isEs ? "the driver gave no OpenGL ES 3.0 context" : "the driver gave no OpenGL 3.3 context");
    printf("renderer %s; %s\n", CALL(glGetString, const char*, Name)(GL_RENDERER),
           CALL(glGetString, const char*, Name)(GL_VERSION));
    CALL(glEnable, void, Name)(GL_DEBUG_OUTPUT);
    CALL(glEnable, void, Name)(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    CALL(glDebugMessageControl, void, Name, Name, Name, int, const Name*, int)
    (GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, 1);
    CALL(glDebugMessageCallback, void, Callback*, const void*)(onMessage, NULL);
    CALL(glDisable, void, Name)(GL_DITHER);
    return context;
}

static Name generate(const char* function) {
    Name name = 0;
    ((void (*)(int, Name*))lookUp(function))(1, &name);
    return name;
}

static void attach(Name point, Name format, int samples) {
    const Name buffer = generate("glGenRenderbuffers");
    CALL(glBindRenderbuffer, void, Name, Name)(GL_RENDERBUFFER, buffer);
    CALL(glRenderbufferStorageMultisample, void, Name, int, Name, int, int)
    (GL_RENDERBUFFER, samples > 1 ? samples : 0, format, side, side);
    CALL(glFramebufferRenderbuffer, void, Name, Name, Name, Name)(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
}

static int setTargets(const struct Request* request) {
    Name points[mostColours] = {0};
    CALL(glBindFramebuffer, void, Name, Name)(GL_FRAMEBUFFER, generate("glGenFramebuffers"));
    for (int i = 0; i < request->colourCount; ++i)
        attach(points[i] = GL_COLOR_ATTACHMENT0 + (Name)i, request->colours[i], request->samples);
    CALL(glDrawBuffers, void, int, const Name*)(request->colourCount > 0 ? request->colourCount : 1, points);
    CALL(glReadBuffer, void, Name)(points[0]);
    if (request->depth != 0) {
        attach(request->depth == GL_DEPTH24_STENCIL8 ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
               request->depth, request->samples);
        CALL(glEnable, void, Name)(GL_DEPTH_TEST);
    }
    if (request->blends) {
        const Name* blend = request->blend;
        CALL(glEnable, void, Name)(GL_BLEND);
        CALL(glBlendFuncSeparate, void, Name, Name, Name, Name)(blend[0], blend[1], blend[2], blend[3]);
        CALL(glBlendEquationSeparate, void, Name, Name)(blend[4], blend[5]);
    }
    const Name mask = request->mask;
    CALL(glColorMask, void, Name, Name, Name, Name)(mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3 & 1);
    CALL(glViewport, void, int, int, int, int)(0, 0, side, side);
    return CALL(glCheckFramebufferStatus, Name, Name)(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static int property(const char* function, Name object, Name which) {
    int value = 0;
    ((void (*)(Name, Name, int*))lookUp(function))(object, which, &value);
    return value;
}

static Name refuse(const char* stage, const char* logFunction, Name object) {
    static char log[8192];
    ((void (*)(Name, int, int*, char*))lookUp(logFunction))(object, sizeof log, NULL, log);
    printf("refused %s\n", stage);
    sayLines("refused", log);
    return 0;
}

static Name linkProgram(const struct Request* request) {
    const Name program = CALL(glCreateProgram, Name, void)();
    for (int i = 0; i < 2; ++i) {
        const Name shader = CALL(glCreateShader, Name, Name)(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        CALL(glShaderSource, void, Name, int, char* const*, const int*)(shader, 1, &request->sources[i], NULL);
        CALL(glCompileShader, void, Name)(shader);
        if (!property("glGetShaderiv", shader, GL_COMPILE_STATUS))
            return refuse(i == 0 ? "vertex" : "fragment", "glGetShaderInfoLog", shader);
        CALL(glAttachShader, void, Name, Name)(program, shader);
    }
    CALL(glLinkProgram, void, Name)(program);
    return property("glGetProgramiv", program, GL_LINK_STATUS) ? program
                                                               : refuse("program", "glGetProgramInfoLog", program);
}

static Name describe(const char* function, Name program, int index, char* name) {
    int count = 0;
    Name type = 0;
    ((void (*)(Name, Name, int, int*, int*, Name*, char*))lookUp(function))(program, (Name)index, nameSize, NULL,
                                                                            &count, &type, name);
    return type;
}

static int isSampler(Name type) {
    return (type >= 0x8B5D && type <= 0x8B64) || (type >= 0x8DC0 && type <= 0x8DC5) ||
           (type >= 0x8DC9 && type <= 0x8DD8);
}

static Name formatOf(const struct Request* request, const char* sampler) {
    for (int i = 0; i < request->samplerCount; ++i) {
        if (strcmp(request->samplerNames[i], sampler) == 0)
            return request->samplerFormats[i];
    }
    return formats[0];
}

/// Some compilers fit a program to the formats of its vertices and its textures.
static void setInputs(const struct Request* request, Name program) {
    static const float zeros[3 * 4];
    char name[nameSize];
    CALL(glBindVertexArray, void, Name)(generate("glGenVertexArrays"));
    CALL(glBindBuffer, void, Name, Name)(GL_ARRAY_BUFFER, generate("glGenBuffers"));
    CALL(glBufferData, void, Name, long, const void*, Name)(GL_ARRAY_BUFFER, sizeof zeros, zeros, GL_STATIC_DRAW);
    for (int i = 0; i < property("glGetProgramiv", program, GL_ACTIVE_ATTRIBUTES); ++i) {
        const Name type = describe("glGetActiveAttrib", program, i, name);
        const int components = type >= GL_FLOAT_VEC2 && type <= GL_FLOAT_VEC4 ? (int)(type - GL_FLOAT_VEC2) + 2 : 1;
        const int location = CALL(glGetAttribLocation, int, Name, const char*)(program, name);
        if (location < 0)
            continue;
        CALL(glEnableVertexAttribArray, void, Name)((Name)location);
        CALL(glVertexAttribPointer, void, Name, int, Name, int, int, const void*)
        ((Name)location, components, GL_FLOAT, 0, 0, NULL);
    }
    for (int i = 0, unit = -1; i < property("glGetProgramiv", program, GL_ACTIVE_UNIFORMS); ++i) {
        const Name type = describe("glGetActiveUniform", program, i, name);
        if (!isSampler(type))
            continue;
        CALL(glUniform1i, void, int, int)(CALL(glGetUniformLocation, int, Name, const char*)(program, name), ++unit);
        // Samplers of other kinds keep the driver's stand-in texture.
        if (type != GL_SAMPLER_2D && type != GL_SAMPLER_2D_SHADOW)
            continue;
        CALL(glActiveTexture, void, Name)(GL_TEXTURE0 + (Name)unit);
        CALL(glBindTexture, void, Name, Name)(GL_TEXTURE_2D, generate("glGenTextures"));
        CALL(glTexStorage2D, void, Name, int, Name, int, int)(GL_TEXTURE_2D, 1, formatOf(request, name), side, side);
        CALL(glTexParameteri, void, Name, Name, int)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        CALL(glTexParameteri, void, Name, Name, int)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        if (type == GL_SAMPLER_2D_SHADOW)
            CALL(glTexParameteri, void, Name, Name, int)
        (GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
}

static void answer(const struct Request* request) {
    if (!setTargets(request)) {
        puts("refused targets");
        return;
    }
    const Name program = linkProgram(request);
    if (program == 0)
        return;
    // Linking compiles for the driver's guess at the state. Drawing compiles again where the guess was wrong.
    CALL(glUseProgram, void, Name)(program);
    setInputs(request, program);
    CALL(glDrawArrays, void, Name, int, int)(GL_TRIANGLES, 0, 3);
    CALL(glFlush, void, void)();
}

int main(void) {
    void* library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_GLOBAL);
    if (library == NULL)
        fail(dlerror());
    *(void**)&lookUp = dlsym(library, "eglGetProcAddress");
    void* display =
        CALL(eglGetPlatformDisplayEXT, void*, Name, void*, const int*)(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!CALL(eglInitialize, Name, void*, int*, int*)(display, NULL, NULL))
        fail("the driver did not start");
    static struct Request request;
    for (;;) {
        readRequest(&request);
        void* context = openContext(display, request.isEs);
        answer(&request);
        CALL(eglMakeCurrent, Name, void*, void*, void*, void*)(display, NULL, NULL, NULL);
        CALL(eglDestroyContext, Name, void*, void*)(display, context);
        free(request.sources[0]);
        free(request.sources[1]);
        puts("done");
        fflush(stdout);
    }
}

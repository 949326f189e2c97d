// Has RADV compile programs for an AMD GPU that is not there, and passes on its figures. It speaks as gles.c does.
// AMD's OpenGL driver has the same GPUs, but gives neither instructions nor cycles.
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
// These two need the one above.
#include <glslang/MachineIndependent/iomapper.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <vulkan/vulkan.h>

#include <array>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace {

/// In the order of toon::Format.
constexpr std::array formats{VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT,
                             VK_FORMAT_R16G16_SFLOAT,  VK_FORMAT_R32G32_SFLOAT,       VK_FORMAT_R32_SFLOAT,
                             VK_FORMAT_D32_SFLOAT,     VK_FORMAT_D32_SFLOAT_S8_UINT};
/// In the order of toon::Blend::Factor. Its operations are in Vulkan's order.
constexpr std::array factors{VK_BLEND_FACTOR_ZERO,
                             VK_BLEND_FACTOR_ONE,
                             VK_BLEND_FACTOR_SRC_COLOR,
                             VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
                             VK_BLEND_FACTOR_SRC_ALPHA,
                             VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                             VK_BLEND_FACTOR_DST_ALPHA,
                             VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
                             VK_BLEND_FACTOR_DST_COLOR,
                             VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
                             VK_BLEND_FACTOR_SRC_ALPHA_SATURATE};
constexpr std::array stages{EShLangVertex, EShLangFragment};
constexpr std::array stageBits{VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT};
constexpr std::array stageNames{"vertex", "fragment"};

struct Request {
    bool isEs = false;
    VkSampleCountFlagBits samples{};
    VkFormat depth{};
    std::vector<VkFormat> colours;
    VkPipelineColorBlendAttachmentState blend{};
    std::array<std::string, 2> sources;
};

struct Refusal {
    std::string what;
    std::string log;
};

unsigned readNumber() {
    unsigned number = 0;
    std::cin >> number;
    return number;
}

bool readRequest(Request& request) {
    request = {readNumber() != 0, VkSampleCountFlagBits(readNumber())};
    const unsigned depth = readNumber();
    request.depth = depth == 0 ? VK_FORMAT_UNDEFINED : formats.at(depth);
    for (unsigned count = readNumber(); count > 0; --count)
        request.colours.push_back(formats.at(readNumber()));
    VkPipelineColorBlendAttachmentState& blend = request.blend;
    blend.blendEnable = readNumber();
    for (VkBlendFactor* factor : {&blend.srcColorBlendFactor, &blend.dstColorBlendFactor, &blend.srcAlphaBlendFactor,
                                  &blend.dstAlphaBlendFactor})
        *factor = factors.at(readNumber());
    blend.colorBlendOp = VkBlendOp(readNumber());
    blend.alphaBlendOp = VkBlendOp(readNumber());
    blend.colorWriteMask = readNumber();
    // A texture's format changes nothing in AMD's code.
    std::string sampler;
    for (unsigned count = readNumber(); count > 0; --count)
        std::cin >> sampler >> sampler;
    for (std::string& source : request.sources)
        source.resize(readNumber());
    std::cin.get();
    for (std::string& source : request.sources)
        std::cin.read(source.data(), std::ssize(source));
    return std::cin.good();
}

/// A program in SPIR-V, and the layout that a pipeline has to give it.
struct Translated {
    std::array<std::vector<unsigned>, 2> code;
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    std::vector<VkVertexInputAttributeDescription> attributes;
    std::vector<VkVertexInputBindingDescription> buffers;
};

void reflect(glslang::TProgram& program, Translated& translated) {
    program.buildReflection();
    const auto bind = [&](const glslang::TObjectReflection& object, VkDescriptorType type, int count) {
        translated.bindings.push_back(
            {unsigned(object.getBinding()), type, unsigned(count), VK_SHADER_STAGE_ALL_GRAPHICS});
    };
    for (int i = 0; i < program.getNumUniformBlocks(); ++i)
        bind(program.getUniformBlock(i), VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1);
    for (int i = 0; i < program.getNumUniformVariables(); ++i) {
        if (const auto& uniform = program.getUniform(i); uniform.getType()->isOpaque())
            bind(uniform, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, std::max(1, uniform.size));
    }
    for (int i = 0; i < program.getNumPipeInputs(); ++i) {
        constexpr std::array vectors{VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32B32_SFLOAT,
                                     VK_FORMAT_R32G32B32A32_SFLOAT};
        const glslang::TType& type = *program.getPipeInput(i).getType();
        if (!type.getQualifier().hasLocation())
            continue;
        const auto buffer = unsigned(translated.buffers.size());
        const auto components = unsigned(std::max(1, type.getVectorSize()));
        translated.buffers.push_back({buffer, 4 * components});
        translated.attributes.push_back({type.getQualifier().layoutLocation, buffer, vectors.at(components - 1)});
    }
}

/// Under glslang's relaxed rules, loose uniforms go into a block and locations are handed out.
Translated translate(const Request& request) {
    const auto rules = EShMessages(EShMsgSpvRules | EShMsgVulkanRules);
    std::array shaders{glslang::TShader(stages[0]), glslang::TShader(stages[1])};
    glslang::TProgram program;
    for (std::size_t i = 0; i < stages.size(); ++i) {
        glslang::TShader& shader = shaders[i];
        const char* text = request.sources[i].c_str();
        shader.setStrings(&text, 1);
        shader.setEnvInput(glslang::EShSourceGlsl, stages[i], glslang::EShClientVulkan, 100);
        shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
        shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
        shader.setEnvInputVulkanRulesRelaxed();
        shader.setAutoMapBindings(true);
        shader.setAutoMapLocations(true);
        // SPIR-V starts at ES 3.10.
        shader.setOverrideVersion(request.isEs ? 310 : 0);
        if (!shader.parse(GetDefaultResources(), 100, false, rules))
            throw Refusal{stageNames[i], shader.getInfoLog()};
        program.addShader(&shader);
    }
    if (!program.link(rules))
        throw Refusal{"program", program.getInfoLog()};
    // The default mapper numbers each stage's varyings in its own order.
    glslang::TDefaultGlslIoResolver resolver(*program.getIntermediate(EShLangVertex));
    glslang::TGlslIoMapper mapper;
    if (!program.mapIO(&resolver, &mapper))
        throw Refusal{"program", program.getInfoLog()};
    Translated translated;
    reflect(program, translated);
    for (std::size_t i = 0; i < stages.size(); ++i)
        glslang::GlslangToSpv(*program.getIntermediate(stages[i]), translated.code[i]);
    return translated;
}

void require(VkResult result, const char* what) {
    if (result < VK_SUCCESS)
        throw std::runtime_error(std::string(what) + " gave Vulkan's error " + std::to_string(result));
}

class Driver {
public:
    Driver() {
        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .apiVersion = VK_API_VERSION_1_3};
        const VkInstanceCreateInfo instanceInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                                .pApplicationInfo = &application};
        VkInstance instance{};
        require(vkCreateInstance(&instanceInfo, nullptr, &instance), "starting the driver");
        unsigned count = 1;
        VkPhysicalDevice gpu{};
        require(vkEnumeratePhysicalDevices(instance, &count, &gpu), "looking for the GPU");
        if (count == 0)
            throw std::runtime_error("the driver has no such GPU");
        VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
        VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
        vkGetPhysicalDeviceProperties2(gpu, &properties);
        name = std::string(properties.properties.deviceName) + "; " + driver.driverInfo;
        sampleCounts = properties.properties.limits.framebufferColorSampleCounts;

        VkPhysicalDeviceDynamicRenderingFeatures rendering{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES,
                                                           nullptr, VK_TRUE};
        const VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR figures{
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR, &rendering, VK_TRUE};
        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
        const char* extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
        const VkDeviceCreateInfo deviceInfo{
            VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &figures, 0, 1, &queue, 0, nullptr, 1, &extension};
        require(vkCreateDevice(gpu, &deviceInfo, nullptr, &device), "opening the GPU");
    }

    void answer(const Request& request) const {
        const unsigned samples = request.samples;
        if ((samples & (samples - 1)) != 0 || (sampleCounts & samples) == 0)
            throw Refusal{"targets"};
        const Translated program = translate(request);
        const VkDescriptorSetLayoutCreateInfo setInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0,
                                                      unsigned(program.bindings.size()), program.bindings.data()};
        VkDescriptorSetLayout set{};
        require(vkCreateDescriptorSetLayout(device, &setInfo, nullptr, &set), "laying out the uniforms");
        const VkPipelineLayoutCreateInfo layoutInfo{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set};
        VkPipelineLayout layout{};
        require(vkCreatePipelineLayout(device, &layoutInfo, nullptr, &layout), "laying out the uniforms");
        std::array<VkPipelineShaderStageCreateInfo, 2> shaders{};
        for (std::size_t i = 0; i < shaders.size(); ++i) {
            const VkShaderModuleCreateInfo module{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                                  4 * program.code[i].size(), program.code[i].data()};
            shaders[i] = {
                .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stageBits[i], .pName = "main"};
            require(vkCreateShaderModule(device, &module, nullptr, &shaders[i].module), "reading the SPIR-V");
        }
        VkPipeline pipeline = compile(request, program, shaders, layout);
        sayFigures(pipeline);
        vkDestroyPipeline(device, pipeline, nullptr);
        for (const auto& shader : shaders)
            vkDestroyShaderModule(device, shader.module, nullptr);
        vkDestroyPipelineLayout(device, layout, nullptr);
        vkDestroyDescriptorSetLayout(device, set, nullptr);
    }

    std::string name;

private:
    VkPipeline compile(const Request& request, const Translated& program,
                       const std::array<VkPipelineShaderStageCreateInfo, 2>& shaders, VkPipelineLayout layout) const {
        const VkPipelineRenderingCreateInfo targets{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                    nullptr,
                                                    0,
                                                    unsigned(request.colours.size()),
                                                    request.colours.data(),
                                                    request.depth};
        const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                         nullptr,
                                                         0,
                                                         unsigned(program.buffers.size()),
                                                         program.buffers.data(),
                                                         unsigned(program.attributes.size()),
                                                         program.attributes.data()};
        const VkPipelineInputAssemblyStateCreateInfo assembly{
            VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, nullptr, 0,
            VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
        const VkViewport viewport{0, 0, 16, 16, 0, 1};
        const VkRect2D scissor{{0, 0}, {16, 16}};
        const VkPipelineViewportStateCreateInfo view{
            VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &scissor};
        const VkPipelineRasterizationStateCreateInfo raster{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
        const VkPipelineMultisampleStateCreateInfo samples{VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                           nullptr, 0, request.samples};
        const VkPipelineDepthStencilStateCreateInfo depth{VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                          nullptr,
                                                          0,
                                                          VK_TRUE,
                                                          VK_TRUE,
                                                          VK_COMPARE_OP_LESS_OR_EQUAL};
        const std::vector blends(request.colours.size(), request.blend);
        const VkPipelineColorBlendStateCreateInfo blend{.sType =
                                                            VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                        .attachmentCount = unsigned(blends.size()),
                                                        .pAttachments = blends.data()};
        const VkGraphicsPipelineCreateInfo info{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                &targets,
                                                VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR |
                                                    VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR,
                                                unsigned(shaders.size()),
                                                shaders.data(),
                                                &input,
                                                &assembly,
                                                nullptr,
                                                &view,
                                                &raster,
                                                &samples,
                                                &depth,
                                                &blend,
                                                nullptr,
                                                layout};
        VkPipeline pipeline{};
        require(vkCreateGraphicsPipelines(device, {}, 1, &info, nullptr, &pipeline), "compiling");
        return pipeline;
    }

    /// Calls one of the extension's functions twice: for the count, and for the items.
    template <typename Item, typename Subject>
    void list(const char* function, const Subject& subject, std::vector<Item>& items, VkStructureType type) const {
        const auto get = reinterpret_cast<VkResult (*)(VkDevice, const Subject*, unsigned*, Item*)>(
            vkGetDeviceProcAddr(device, function));
        unsigned count = 0;
        require(get(device, &subject, &count, nullptr), function);
        items.resize(count, Item{type});
        require(get(device, &subject, &count, items.data()), function);
    }

    /// The figures have no count of loops, but the first representation, which is NIR, shows those that are left.
    [[nodiscard]] std::size_t countLoops(const VkPipelineExecutableInfoKHR& executable) const {
        constexpr const char* function = "vkGetPipelineExecutableInternalRepresentationsKHR";
        constexpr auto type = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR;
        std::vector<VkPipelineExecutableInternalRepresentationKHR> forms;
        list(function, executable, forms, type);
        std::string nir(forms.at(0).dataSize, '\0');
        forms[0].pData = nir.data();
        list(function, executable, forms, type);
        std::size_t loops = 0;
        for (std::size_t at = nir.find("loop {"); at != std::string::npos; at = nir.find("loop {", at + 1))
            ++loops;
        return loops;
    }

    void sayFigures(VkPipeline pipeline) const {
        std::vector<VkPipelineExecutablePropertiesKHR> executables;
        list("vkGetPipelineExecutablePropertiesKHR",
             VkPipelineInfoKHR{VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, nullptr, pipeline}, executables,
             VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR);
        for (unsigned i = 0; i < executables.size(); ++i) {
            const VkPipelineExecutableInfoKHR executable{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, nullptr,
                                                         pipeline, i};
            std::vector<VkPipelineExecutableStatisticKHR> figures;
            list("vkGetPipelineExecutableStatisticsKHR", executable, figures,
                 VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR);
            std::cout << "said " << stageNames[executables[i].stages == VK_SHADER_STAGE_FRAGMENT_BIT ? 1 : 0]
                      << " shader: ";
            for (const auto& figure : figures) {
                if (figure.format == VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR &&
                    !std::string_view(figure.name).ends_with("ash"))
                    std::cout << figure.value.u64 << ' ' << figure.name << ", ";
            }
            std::cout << countLoops(executable) << " loops\n";
        }
    }

    VkDevice device{};
    VkSampleCountFlags sampleCounts = 0;
};

} // namespace

int main() try {
    glslang::InitializeProcess();
    const Driver driver;
    for (Request request; readRequest(request);) {
        std::cout << "renderer " << driver.name << '\n';
        try {
            driver.answer(request);
        } catch (const Refusal& refusal) {
            std::istringstream lines(refusal.what + '\n' + refusal.log);
            for (std::string line; std::getline(lines, line);)
                std::cout << "refused " << line << '\n';
        }
        std::cout << "done" << std::endl;
    }
    // A driver with no GPU behind it is not asked to shut down.
    std::_Exit(0);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

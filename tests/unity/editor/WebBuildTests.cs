using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEditor;
using UnityEditor.Build;
using UnityEngine;

namespace AreaTriggers.EditorTests
{
    public sealed class WebBuildTests : EditorFixture
    {
        [Test]
        public void Native_multithreading_fails_the_build_and_is_named()
        {
            BuildFailedException failure = Assert.Throws<BuildFailedException>(
                () => Build(BuildTarget.WebGL, threads: true, WebGLExceptionSupport.FullWithoutStacktrace));
            Assert.That(failure.Message, Is.StringStarting("Area Triggers:").And.StringContaining("C/C++ Multithreading"));
        }

        [Test]
        public void A_build_without_exceptions_goes_on_with_a_warning()
        {
            Build(BuildTarget.WebGL, threads: false, WebGLExceptionSupport.None);
            Assert.That(Engine.Log.Single().Type, Is.EqualTo(LogType.Warning));
            Assert.That(Engine.Log.Single().Message, Is.StringContaining("Enable Exceptions"));
        }

        [TestCase(BuildTarget.WebGL, false, WebGLExceptionSupport.ExplicitlyThrownExceptionsOnly)]
        [TestCase(BuildTarget.WebGL, false, WebGLExceptionSupport.FullWithoutStacktrace)]
        [TestCase(BuildTarget.StandaloneLinux64, true, WebGLExceptionSupport.None)]
        public void Other_builds_hear_nothing(BuildTarget platform, bool threads, WebGLExceptionSupport exceptions)
        {
            Build(platform, threads, exceptions);
            Assert.That(Engine.Log, Is.Empty);
        }

        private void Build(BuildTarget platform, bool threads, WebGLExceptionSupport exceptions)
        {
            (PlayerSettings.WebGL.threadsSupport, PlayerSettings.WebGL.exceptionSupport) = (threads, exceptions);
            Session.StartBuild(platform);
        }
    }
}
